"""Trains gazectl's general models from a folder of portraits and from drawn eyes."""

import argparse
from pathlib import Path

import numpy as np

from gazectl.vision.eye import general, iris
from gazectl.vision.eye.examples import Example, LabelledEye, varied
from gazectl.vision.eye.shape import THESIS_METHODS
from gazectl.vision.maths import codec
from training.hardships import webcam_example
from training.sources import drawn_eyes, portrait_eyes

EXAMPLES = 20_000
DRAWN_EYES, COVERED_EYES = 500, 100


def shape_examples(portraits: list[LabelledEye], drawn: list[LabelledEye]) -> list[Example]:
    random, examples = np.random.default_rng(0), []
    for _ in range(EXAMPLES):
        kind, eye = random.random(), portraits[random.integers(len(portraits))]
        closing = min(random.uniform(0.1, 1.3), 1) if random.random() < 0.2 else 0.0
        if kind < 0.05:
            examples.append(varied(drawn[random.integers(len(drawn))], random))
        elif kind < 0.5:
            examples.append(varied(eye, random, closing=closing, glance_px=float(np.clip(random.normal(0, 2), -6, 6))))
        else:
            examples.append(webcam_example(eye, random, closing))
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("portraits", type=Path, help="a folder of openly licensed portraits")
    parser.add_argument("--keep-appearance", action="store_true", help="keep the one model that needs PyTorch")
    arguments = parser.parse_args()
    random = np.random.default_rng(0)
    portraits, drawn = portrait_eyes(arguments.portraits), drawn_eyes(DRAWN_EYES, random)
    if not portraits:
        parser.error(f"{arguments.portraits} holds no portraits")
    if arguments.keep_appearance:
        network = general.general().appearance
    else:
        from training import appearance

        network = appearance.train(portraits, drawn, drawn_eyes(COVERED_EYES, random, covered=True))
    examples = shape_examples(portraits, drawn)
    shapes = {name: method.train(examples, None) for name, method in THESIS_METHODS.items()}
    general.FILE.write_bytes(codec.encode(general.GeneralModels(network, iris.train(examples, None), shapes)))
    print(f"Wrote {general.FILE.name} from {len(portraits)} real and {len(drawn)} drawn eyes.")


if __name__ == "__main__":
    main()
