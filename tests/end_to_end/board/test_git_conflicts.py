"""The card of a conflict that only git has found, which has no areas."""

import pytest
from playwright.async_api import expect

from tests.support.org import REPO
from workreg_contracts import operations
from workreg_contracts.reports import Verdict, Verdicts

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("visibility", "words"),
    [("organisation", "Why: git cannot merge the two."), ("team", "you may not see conflicts with it.")],
)
async def test_it_names_no_files_and_can_be_acknowledged(new_org, open_board, visibility, words):
    org = await new_org(f'policy.work_registry_visibility = "{visibility}"')
    hers = await org.ci.start("a/a.py", kind="branch", branch="one", author="alice-gh")
    his = await org.ci.start("b/b.py", kind="branch", branch="two", author="bob-gh")
    await org.ci.request(operations.VERDICTS, Verdicts([Verdict(conflicts=True, item_ids=(hers.id, his.id))]))

    card = (await open_board(org, "bob", "--repo", REPO)).locator("#overlaps .card")

    await expect(card).to_contain_text(words)
    await expect(card).not_to_contain_text("Sensitive")
    await card.get_by_role("button", name="Acknowledge").click()
    await expect(card).to_contain_text("acknowledged")
