"""The `gazectl` command. Each subcommand is `command` in the module of its name, which imports heavy things late."""

from importlib import import_module

import click

from gazectl.cli import run
from gazectl.cli.errors import OneLineErrors
from gazectl.cli.help import TranslatingContext, every_command, translate_click
from gazectl.cli.progress import show_compiling
from gazectl.common.compiling import following_the_compiler
from gazectl.common.i18n import use_language
from gazectl.daemon.language import stored_language

COMMANDS = (
    *("run", "status", "pause", "resume", "press", "mode", "touch-up", "show", "quit"),
    *("calibrate", "profile", "settings", "autostart", "doctor", "demo", "track", "record", "completion"),
    *("phrases", "say", "lexicon"),
    *("worker", "supervisor", "alert"),
)


@click.group(cls=OneLineErrors, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gazectl", message="gazectl %(version)s")
@click.pass_context
def cli(context: click.Context) -> None:
    """Run a computer with your eyes and an ordinary webcam. With no command, it runs."""
    context.with_resource(following_the_compiler(show_compiling))
    if context.invoked_subcommand is None:
        context.invoke(run.command)


for name in COMMANDS:
    cli.add_command(import_module(f"gazectl.cli.{name.replace('-', '_')}").command, name)
for command in every_command(cli):
    command.context_class = TranslatingContext


def main() -> None:
    use_language(stored_language)
    translate_click()
    cli(prog_name="gazectl")
