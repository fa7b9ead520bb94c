from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support import npm
from tests.support.browser import launch_options

PHONE = {"viewport": {"width": 360, "height": 640}}


expect.set_options(timeout=30_000)


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(**launch_options())
        yield launched
        await launched.close()


@pytest.fixture
async def open_board(browser, new_user):
    """A test fails if the page raises an error, breaks its own policy, or asks for another address."""
    errors = []

    async def open_as(org, person, *arguments, **options):

        page, base = await (await browser.new_context(**options)).new_page(), org.stack.settings.http_url
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.on("request", lambda request: request.url.startswith(base) or errors.append(request.url))
        await page.goto((await new_user(org, person).run("board", *arguments)).out.strip())
        await expect(page.locator("#connection")).to_have_text("Live")
        return page

    yield open_as
    assert errors == []


def axe_source():
    folder = npm.installed("axe-core", Path(__file__).with_name("package.json"))
    return (folder / "node_modules/axe-core/axe.min.js").read_text()


async def violations(page):
    """Returns what axe-core finds wrong with the page as it is now."""
    await page.evaluate(f"() => {{ {axe_source()} }}")
    found = await page.evaluate("async () => (await axe.run({ preload: false })).violations")
    return [(each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in found]
