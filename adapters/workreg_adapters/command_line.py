"""Click commands that accept any unambiguous start of a long option, such as `--dry` for `--dry-run`."""

import click

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


class AbbreviatingCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = [flag for each in self.get_params(ctx) for flag in each.opts]
        typed = {word[2:].partition("=")[0] for word in args if word.startswith("--")}

        def completed(start: str) -> str:
            found = [flag[2:] for flag in flags if flag.startswith(f"--{start}")]
            return found[0] if len(found) == 1 and f"-{start}" not in flags and start in typed else start

        ctx.token_normalize_func = completed
        return super().parse_args(ctx, args)


class AbbreviatingGroup(AbbreviatingCommand, click.Group):
    command_class = AbbreviatingCommand
    group_class = type
