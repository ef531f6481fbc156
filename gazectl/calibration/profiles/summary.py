"""What a stored profile holds, as plain values and in words."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from gazectl.calibration.profiles.store import ProfileStore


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
        "abilities": {
            **asdict(abilities),
            "gaze_error": abilities.gaze_error if model.has_gaze else None,
            "hold_s": round(abilities.hold_s, 3),
        },
        "file": str(path),
        "bytes": stat.st_size,
    }


def in_words(facts: dict[str, Any]) -> dict[str, str]:
    abilities = facts["abilities"]
    error = abilities["gaze_error"]
    return {
        "Name": facts["name"] + (" (in use)" if facts["in_use"] else ""),
        "Saved": facts["saved"][:16].replace("T", " "),
        "Made for": facts["made_for"] or "any camera and screen",
        "Eyes": f"{' and '.join(abilities['eyes'])}; {facts['eye_images']} images; method {facts['method']}",
        "Gaze": f"{facts['gaze_dots']} dots; {error:.1%} of the diagonal off" if error else "not calibrated",
        "Natural blink": f"{abilities['blink_s']:.2f} s",
        "Held blink": f"from {abilities['hold_s']:.2f} s" if abilities["can_hold_blink"] else "none; dwell clicks",
        "Winks": " and ".join(abilities["winks"]) or "none",
        "Head range": "turns ±{:.0f}°, nods ±{:.0f}°".format(*abilities["head_range_deg"]),
        "Reaction": f"{abilities['reaction_s']:.2f} s",
        "File": f"{facts['file']} ({facts['bytes'] / 1e6:.1f} MB)",
    }
