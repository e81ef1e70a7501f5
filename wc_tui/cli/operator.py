"""The command `winners-circle operator`."""

from argparse import Namespace

from wc_net.text import strip_controls
from wc_tui.cli.folder import chosen_folder
from wc_tui.data_folder.operators import add_operator, list_operators, remove_operator
from wc_tui.errors import BAD_INPUT, DONE, CommandError


def run(arguments: Namespace) -> int:
    """List a host's operators, or add or remove one."""
    folder = chosen_folder(arguments)
    match arguments.action, arguments.name:
        case "list", None:
            for name in list_operators(folder):
                print(strip_controls(name))
        case "add", str(typed_name):
            name = add_operator(folder, typed_name)
            print(f"{name} is an operator. Their screen is under o in the lobby.")
        case "remove", str(typed_name):
            name = remove_operator(folder, typed_name)
            print(f"{name} is no longer an operator.")
        case _:
            raise CommandError("use `operator add NAME`, `operator remove NAME` or `operator list`.", BAD_INPUT)
    return DONE
