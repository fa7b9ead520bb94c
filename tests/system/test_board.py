"""The board, in headless Chromium."""

import asyncio

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.browser import launch_options
from tests.support.org import MEMBERS, REPO
from workreg_workers.admin import credentials

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="document.title=1"><b>&amp;'

expect.set_options(timeout=30_000)


@pytest.fixture
async def open_board(new_user):
    errors = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**launch_options())

        async def open_as(org, person, *arguments, **options):
            page = await (await browser.new_context(**options)).new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
            page.on(
                "request",
                lambda request: (
                    request.url.startswith(org.stack.settings.http_url) or errors.append(request.url)
                ),
            )
            await page.goto((await new_user(org, person).run("board", *arguments)).out.strip())
            await expect(page.locator("#connection")).to_have_text("Live")
            return page

        yield open_as
        await browser.close()
    assert errors == []


async def test_two_people_see_an_overlap_open_be_acknowledged_and_end(org, open_board):
    hers, his = await open_board(org, "alice"), await open_board(org, "bob", color_scheme="dark")
    await expect(hers.get_by_text("workreg hook install")).to_be_visible()

    item = await org.alice.start("symbol:src/auth/a.go#Login", intent="rework login", agent="claude")
    await org.alice.start("docs/a.md", agent="writer", parent_id=item.id)
    await org.bob.start("symbol:src/auth/a.go#Login", intent="rotate tokens")

    for page in (hers, his):
        card = page.locator("#overlaps .card.high")
        for text in ("Alice", "Bob", "rotate tokens", "src/auth/a.go#Login", "agree who merges first"):
            await expect(card).to_contain_text(text)
    await expect(his.locator("#work .child")).to_contain_text("writer")
    await expect(his.locator("#work")).to_contain_text("15 min left")
    await expect(his.get_by_role("button", name="src/auth: ")).to_have_class("tile collides high")
    colours = [
        await page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
        for page in (hers, his)
    ]
    assert colours[0] != colours[1]

    await hers.get_by_role("button", name="Acknowledge").focus()
    await hers.keyboard.press("Enter")
    for page in (hers, his):
        await expect(page.locator(".card .line:has(.seen)")).to_contain_text("Alice")
    await expect(hers.locator(".card")).to_be_focused()
    assert [entry.actor for entry in await org.audit("overlap.acknowledged")] == ["alice"]
    await expect(his.get_by_role("button", name="Acknowledge")).to_be_visible()
    onlooker = await open_board(org, "dave")
    await expect(onlooker.locator(".card")).to_contain_text("Bob")
    await expect(onlooker.get_by_role("button", name="Acknowledge")).to_have_count(0)

    await org.alice.finish(item.id)
    for page in (hers, his, onlooker):
        await expect(page.locator("#overlaps")).to_have_text("No overlaps.")


async def test_a_restricted_overlap_looks_so_and_names_nobody(new_org, open_board):
    org = await new_org('policy.work_registry_visibility = "team"')
    await org.alice.start("a.py")
    await org.bob.start("a.py", "zqhidden/b.py", intent="zqhidden", branch="zqhidden")

    page = await open_board(org, "alice")

    await expect(page.locator(".card.restricted")).to_contain_text("may not see shares 1 area")
    content = await page.content()
    assert not any(word in content for word in ("Bob", "zqhidden", "identity"))


async def test_markup_in_every_field_stays_text_and_fits_a_phone(new_org, open_board):
    org = await new_org(members=MEMBERS.replace('"Bob"', f"'{MARKUP}'"))
    texts = dict.fromkeys(("intent", "branch", "agent", "app"), MARKUP)
    for host in (org.alice, org.bob):
        areas = (f"{MARKUP}/{'x' * 300}", f"symbol:a.go#{MARKUP}", f"service:{MARKUP}")
        await host.start(*areas, work_item_url=f"https://a.example/{MARKUP}", **texts)
    event = {
        "repo": REPO,
        **dict.fromkeys(("contextId", "agent", "note"), MARKUP),
        "pr": "javascript:alert(1)",
    }
    claim = {"intent": MARKUP, "next": MARKUP, "scope": {"paths": [MARKUP], "crates": [MARKUP]}}
    for op, more in (("claim", claim), ("handoff", {}), ("blocker", {})):
        assert "error" not in await org.bob.raw(op, event | more | {"idempotencyKey": op})

    page = await open_board(org, "alice", viewport={"width": 360, "height": 700})

    await expect(page.locator("#ledger > li")).to_have_count(3)
    for panel in ("overlaps", "work", "ledger", "map", "owner"):
        await expect(page.locator(f"#{panel}")).to_contain_text(MARKUP)
    assert await page.locator("main img, main b, a:not([href^='https://a.example/'])").count() == 0
    assert await page.evaluate("() => document.documentElement.scrollWidth") <= 360


async def test_filters_narrow_every_panel_and_live_in_the_address(org, open_board):
    await org.alice.start("src/auth/a.py", "src/db/b.py")
    await org.bob.start("src/auth/a.py")
    await org.carol.start("glob:web/**/*.ts")
    await org.dave.start("a.py", repo="acme/web")
    page = await open_board(org, "dave", "--repo", "https://github.com/Acme/API.git")
    people = page.locator("#work .person")

    await page.get_by_label("Team").select_option("billing")
    await expect(people).to_have_text(["Carol"])
    await expect(page.locator("#overlaps")).to_have_text("No overlaps.")
    await page.get_by_role("button", name="Clear filters").click()
    await page.get_by_role("button", name="src: ").click()
    await expect(page.locator("#map .folder > .tile code")).to_have_text(["auth/", "db/"])
    await page.get_by_label("Owner").select_option("bob")
    await page.reload()
    await expect(people).to_have_text(["Bob"])
    await page.get_by_label("Repository").select_option("github.com/acme/web")
    await expect(people).to_have_text(["Dave"])


async def test_it_says_when_it_is_disconnected_catches_up_and_is_signed_out_by_revocation(
    own_stack, new_org, open_board
):
    await own_stack.run("commands", "queries", "relay", "overlap", "feed")
    gateway, org = await own_stack.run("gateway"), await new_org(on=own_stack)
    gone = await org.alice.start("a.py", intent="before")
    page = await open_board(org, "bob", "--repo", REPO)

    gateway.kill()
    await expect(page.locator("#connection")).to_contain_text("Disconnected")
    await expect(page.locator("#work")).to_contain_text("before")
    await org.alice.start("a.py", intent="meanwhile")
    await org.alice.finish(gone.id)
    await own_stack.run("gateway")

    await expect(page.locator("#work > li")).to_contain_text(["meanwhile"])
    await expect(page.locator("#work > li")).to_have_count(1)
    await credentials.revoke(own_stack.settings, org.id, "bob")
    await expect(page.get_by_text("workreg board", exact=True)).to_be_visible()
    assert "meanwhile" not in await page.content()


async def test_a_long_list_is_drawn_a_part_at_a_time(org, open_board):
    await asyncio.gather(*(org.alice.start(f"d{number}/a.py") for number in range(60)))

    page = await open_board(org, "bob")

    await expect(page.locator("#summary")).to_have_text("1 person · 60 live items")
    await page.get_by_role("button", name="Show more (20)").click()
    await expect(page.locator("#work .person")).to_have_count(60)
