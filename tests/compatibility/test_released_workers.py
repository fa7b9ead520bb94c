"""Today's client, against the workers of the last release."""


async def test_both_sides_are_warned(released_stack, released, new_org, new_user):
    await released_stack.run("all", release=released)
    org = await new_org(on=released_stack, release=released)
    await org.alice.start("a.py")
    await org.bob.start("a.py")

    assert (await org.alice.hears("overlap.opened")).id == (await org.bob.hears("overlap.opened")).id
    assert len(await new_user(org, "alice", release=released).json("ls", "--all")) == 2
