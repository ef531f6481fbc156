"""Draws each method's stages on a drawn eye, for docs/developers/methods.md.

python -m benchmarks.method_pictures
"""

from pathlib import Path

import cv2
import numpy as np

from gazectl.demo.portrait import draw, truth
from gazectl.demo.pose import Looks, Pose
from gazectl.vision.eye import circle, patch
from gazectl.vision.eye.general import general_shape
from gazectl.vision.eye.shape import logpolar, rays, rnn, snake, template
from gazectl.vision.eye.shape.outline import normals
from gazectl.vision.locate import band, crop
from gazectl.vision.locate.eigeneyes import WINDOW
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.maths.geometry import apply, grey, inverse
from gazectl.vision.model import EyeModel
from gazectl.vision.networks import eye as eye_network
from gazectl.vision.training.samples import Labeller

FOLDER = Path(__file__).parents[1] / "docs" / "images"
ZOOM = 3
TILE = (ZOOM * patch.SIZE[0], ZOOM * patch.SIZE[1])
GREEN, YELLOW = (60, 230, 60), (0, 220, 255)


def tile(title, picture, lines=(), colour=GREEN, closed=True):
    """The picture at a standard size under its title, with lines given in its own pixels."""
    scale = np.divide(TILE, picture.shape[1::-1])
    if picture.ndim == 2:
        picture = cv2.cvtColor(
            cv2.normalize(picture.astype(np.float32), None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U), cv2.COLOR_GRAY2BGR
        )
    picture = cv2.resize(picture, TILE, interpolation=cv2.INTER_AREA if scale[0] < 1 else cv2.INTER_NEAREST)
    for line in lines:
        cv2.polylines(
            picture, [np.round(16 * ((line + 0.5) * scale - 0.5)).astype(np.int32)], closed, colour, 1, cv2.LINE_AA, 4
        )
    picture = cv2.copyMakeBorder(picture, 24, 2, 2, 2, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    return cv2.putText(picture, title, (3, 17), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0), 1, cv2.LINE_AA)


def ring(centre, radius):
    turns = np.linspace(0, 2 * np.pi, 32)
    return centre + radius * np.column_stack([np.cos(turns), np.sin(turns)])


def box(left, top, width, height):
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width, height) + (left, top)


def strips():
    looks, pose = Looks(), Pose(gaze=(0.35, 0.4), left=1.1, right=1.1)
    frame, true = draw(pose, looks), truth(pose, looks)
    corners = patch.corners_of(true.left.contour)
    warp = patch.placed(corners, "left")
    eye = patch.Patch(frame, warp)

    def result(method, title="Result"):
        return tile(title, eye.colour, [general_shape(method).fit(eye).contour])

    labeller = Labeller()
    model = EyeModel.fit([labeller.label(draw(Pose(gaze=(x, y)), looks)) for x in (0, 0.5, 1) for y in (0, 0.5, 1)])
    window, eigeneyes = model.skin.window(frame, None), model.database().eigeneyes
    found, _ = eigeneyes.find(frame, window, true.span_px, 0)
    contour = general_shape("asm").fit(eye).contour
    edges = np.zeros(eye.detail.shape)
    edges[tuple(circle.iris_edges(eye, contour).astype(int).T[::-1])] = 1
    yield (
        "finding",
        [
            tile("Skin and CAMSHIFT", model.skin.likelihood(frame), [box(*window)]),
            tile("First eigeneye", eigeneyes.spaces[0].axes[0].reshape(WINDOW[::-1])),
            tile("Band found", frame, [apply(found, box(0, 0, *band.SIZE))]),
            tile("Iris edges and circle", edges, [ring(circle.voted(eye, contour), 6.5)]),
        ],
    )
    crawler = general_shape("snake")
    yield (
        "snake",
        [
            tile("Start", eye.colour, [box(*crawler.box[0], *(crawler.box[1] - crawler.box[0]))], YELLOW),
            tile("Thresholded hue", snake.not_skin(eye)),
            tile("Snake", eye.colour, [crawler.crawl(eye)[0]], YELLOW),
            result("snake", "Ellipse"),
        ],
    )
    yield "template", [*map(tile, ("Valleys", "Edges", "Peaks"), template.fields(eye)), result("template")]
    mean = general_shape("asm-standard").shapes.mean
    lines = mean[:, None] + np.array([[-6], [6]]) * normals(mean)[:, None]
    yield (
        "asm-standard",
        [
            tile("Mean shape", eye.colour, [mean], YELLOW),
            tile("Search lines", eye.detail, lines, YELLOW, closed=False),
            tile("Mean profiles", general_shape("asm-standard").profiles),
            result("asm-standard"),
        ],
    )
    learned = general_shape("asm")
    start, steps = learned.known.nearest(eye), learned.steps
    first = Cascade(steps.weights[:1], steps.biases[:1], steps.spacings_px[:1]).refine(eye.detail, start)
    yield (
        "asm",
        [
            tile("Nearest known eye", eye.colour, [start], YELLOW),
            tile("Patches", eye.detail, [box(x - 3.5, y - 3.5, 7, 7) for x, y in start[::2]], YELLOW),
            tile("First learned step", eye.colour, [first], YELLOW),
            result("asm", "Fourth step"),
        ],
    )
    spokes = tile("16 rays", eye.colour, rays.POINTS[:, [0, -1]], YELLOW, closed=False)
    colours = tile("Colour along them", logpolar.colourfulness(eye))
    yield (
        "logpolar",
        [spokes, colours, result("logpolar-thesis", "Ramps, as written"), result("logpolar", "Learned read-out")],
    )
    pulses = general_shape("rnn").network.answer(rnn.detail_series(eye))[rnn.DELAY :].reshape(rays.COUNT, -1)
    yield (
        "rnn",
        [
            tile("Grey along the rays", rays.read(grey(eye.colour))),
            tile("Pulses", pulses),
            result("rnn-thesis", "As written"),
            result("rnn", "Learned read-out"),
        ],
    )
    lids, iris, radius = eye_network.fit(frame, corners, "left")
    both = np.array([patch.corners_of(each.contour) for each in true.eyes])
    yield (
        "network",
        [
            tile("Frame", frame),
            tile("Crop that is kept", crop.cropped(frame, both)[0]),
            tile("Band that is followed", band.band_of(frame, band.placed(both))),
            tile("Eye network", eye.colour, [apply(inverse(warp), line) for line in (lids, ring(iris, radius))]),
        ],
    )


if __name__ == "__main__":
    for name, tiles in strips():
        cv2.imwrite(str(FOLDER / f"method-{name}.png"), np.hstack(tiles), [cv2.IMWRITE_PNG_COMPRESSION, 9])
