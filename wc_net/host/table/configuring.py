"""Changes a table's options, its code and whether it is paused."""

from msgspec.structs import replace

from wc_net.codes import new_code
from wc_net.host import options
from wc_net.host.services import Services
from wc_net.host.table import seating
from wc_net.protocol.commands import Configure
from wc_net.protocol.errors import Code, Reason, Refusal, require_now
from wc_net.protocol.options import OPTIONS
from wc_net.protocol.values import Stage
from wc_net.storage.table_state import TableState

_MAX_OLD_CODES = 10


def configure(services: Services, state: TableState, command: Configure) -> TableState:
    """Return the table's state with the changes that a command asks for. Call it inside a transaction."""
    values = options.asked_for(command)
    changes_more_than_pace = values.keys() - {"speed"} or command.deck is not None or command.private is not None
    require_now(not (state.daily and changes_more_than_pace), Reason.DAILY)
    rules = [name for name in values if OPTIONS[name].is_a_rule]
    if rules or command.deck is not None:
        require_now(state.stage is not Stage.PLAYING, Reason.GAME_RUNNING)
    changed = options.apply(services, state, values, command.deck)
    rules_differ = any(getattr(changed.options, name) != getattr(state.options, name) for name in rules)
    if rules_differ or changed.deck != state.deck:
        # People agreed to play under the old rules, so they must say again that they are ready.
        changed = seating.reopen(changed).with_seats_changed(range(len(state.seats)), ready=False)
    if "odds" in values:
        changed = replace(changed, odds_were_chosen=True)
    if command.private is not None:
        changed = _with_privacy(changed, command.private)
    if command.level is not None:
        changed = with_gathering_changed(changed, level=command.level)
    if command.paused is not None:
        require_now(state.stage is Stage.PLAYING, Reason.NO_GAME)
        changed = changed.with_progress(is_paused=command.paused)
    return changed


def with_gathering_changed(state: TableState, **changes: object) -> TableState:
    """Return the state with these fields of its `gathering` changed. Raises Refusal if it has none."""
    if state.gathering is None:
        raise Refusal(Code.NOT_NOW, Reason.NOT_GATHERING)
    return replace(state, gathering=replace(state.gathering, **changes))


def _with_privacy(state: TableState, private: bool) -> TableState:
    """Return the state with a code if it is to be private. Otherwise its code, if any, joins the old ones."""
    if private:
        return replace(state, code=state.code or new_code())
    if state.code is None:
        return state
    return replace(state, code=None, old_codes=(*state.old_codes, state.code)[-_MAX_OLD_CODES:])
