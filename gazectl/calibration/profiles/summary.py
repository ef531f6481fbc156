"""What a stored profile holds, as plain values and in words."""

from dataclasses import asdict
from datetime import datetime
from statistics import median
from typing import Any

from gazectl.calibration.profiles.profile import Profile
from gazectl.calibration.profiles.store import ProfileStore
from gazectl.common.i18n import N_, _, ngettext
from gazectl.common.screens import Screens

WAYS = {"left": N_("left"), "right": N_("right"), "up": N_("up"), "down": N_("down"), "knock": N_("from side to side")}
MOVEMENTS = {
    "free": N_("free"),
    "sideways": N_("sideways; works by scanning"),
    "up_and_down": N_("up and down; works by scanning"),
    "none": N_("none; works by scanning"),
}
LATEST_LESSONS = 15


def summary(store: ProfileStore, name: str) -> dict[str, Any]:
    name = store.known(name)
    profile, path = store.load(name, try_out=False), store.path(name)
    model, abilities, stat = profile.eye_model, profile.abilities, path.stat()
    return {
        "name": name,
        "in_use": name == store.in_use(),
        "saved": datetime.fromtimestamp(stat.st_mtime).astimezone().isoformat(timespec="seconds"),
        "made_for": str(profile.setup) if profile.setup else None,
        "method": model.method,
        "eye_images": len(model.samples),
        "gaze_dots": len({sample.target for sample in model.samples} - {None}),
        "lessons": len(model.lessons.looks),
        "sittings": len({look.sitting for look in model.lessons.looks}),
        "gaze_error_today": _error_today(profile),
        "abilities": {
            **asdict(abilities),
            "gaze_error": abilities.gaze_error if model.has_gaze else None,
            "hold_s": round(abilities.hold_s, 3),
        },
        "file": str(path),
        "bytes": stat.st_size,
    }


def _error_today(profile: Profile) -> float | None:
    """The median miss of the latest lessons, each before it was learned, as a share of the diagonal."""
    bounds = (profile.setup.screens if profile.setup else Screens()).bounds
    shares = [miss.share_of(bounds) for miss in profile.eye_model.lessons.misses[-LATEST_LESSONS:]]
    return round(median(shares), 4) if shares else None


def in_words(facts: dict[str, Any]) -> dict[str, str]:
    abilities = facts["abilities"]
    error, today = abilities["gaze_error"], facts["gaze_error_today"]
    movement = abilities["eye_movement"]
    no_blink = _("none; clicks by resting the gaze") if movement == "free" else _("none")
    turn, nod = abilities["head_range_deg"]
    return {
        _("Name"): _("{name} (in use)", name=facts["name"]) if facts["in_use"] else facts["name"],
        _("Saved"): facts["saved"][:16].replace("T", " "),
        _("Made for"): facts["made_for"] or _("any camera and screen"),
        _("Eyes"): _(
            "{eyes}; {count} images; method {method}",
            eyes=_listed(abilities["eyes"], _(" and ")),
            count=facts["eye_images"],
            method=facts["method"],
        ),
        _("Eye movement"): _(MOVEMENTS[movement]),
        _("Gaze"): _("{count} dots; {error:.1%} of the diagonal off", count=facts["gaze_dots"], error=error)
        if error
        else _("not calibrated"),
        _("Gaze today"): _("not measured yet")
        if today is None
        else _("{error:.1%} of the diagonal off, by the latest lessons", error=today),
        _("Lessons"): ngettext(
            "{lessons}, from {count} sitting",
            "{lessons}, from {count} sittings",
            facts["sittings"],
            lessons=facts["lessons"],
        ),
        _("Natural blink"): f"{abilities['blink_s']:.2f} s",
        _("Held blink"): _("from {seconds:.2f} s", seconds=abilities["hold_s"])
        if abilities["can_hold_blink"]
        else no_blink,
        _("Winks"): _listed(abilities["winks"], _(" and ")),
        _("Unsure looks"): _listed(abilities["unsure_looks"], ", "),
        _("Head range"): _("turns ±{turn:.0f}°, nods ±{nod:.0f}°", turn=turn, nod=nod),
        _("Reaction"): f"{abilities['reaction_s']:.2f} s",
        _("File"): f"{facts['file']} ({facts['bytes'] / 1e6:.1f} MB)",
    }


def _listed(ways: list[str], between: str) -> str:
    return between.join(_(WAYS[way]) for way in ways) or _("none")
