"""One aimed action by scanning: each of its places is found, and then confirmed."""

from gazectl.actions.config.commands import AimedCommand, label_of
from gazectl.actions.interaction import UserActed
from gazectl.actions.interactions.pointing.aimer import Aimer
from gazectl.actions.interactions.pointing.clicking import TWO_ENDED, Placed, click
from gazectl.actions.interactions.pointing.offer.other_clicks import usual_click
from gazectl.actions.interactions.scanning.controls import place_by_controls
from gazectl.actions.interactions.scanning.cues import confirm_by_cue
from gazectl.actions.interactions.scanning.line import place_by_line
from gazectl.actions.interactions.script import Steps, script
from gazectl.actions.messages.output import Sound


@script(takes="picks", is_timed=True)
def select_by_scan(aimer: Aimer, command: AimedCommand) -> Steps[None]:
    situation, context, label, places = aimer.situation, aimer.situation.context, label_of(command), list[Placed]()

    def confirms() -> bool:
        return context.confirms and situation.last_trigger.name != "press"

    for _end in range(1 + (command in TWO_ENDED)):
        yield Sound("step")
        by_line = command in TWO_ENDED or not context.answers_queries
        end = yield from place_by_line(situation) if by_line else place_by_controls(aimer, label, confirms())
        if not end:
            yield Sound("cancel")
            return
        places.append(end)
    if confirms() or situation.run.repeats("press"):
        yield Sound("step")
        if not (yield from confirm_by_cue(situation, label, places[-1])):
            yield Sound("cancel")
            return
        yield UserActed()
    start = places[0].at if command in TWO_ENDED else None
    yield from click(aimer, usual_click(command, places[-1].control), places[-1], start)
