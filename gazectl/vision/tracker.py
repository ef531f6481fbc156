"""Frames in, faces out."""

import math
from dataclasses import replace

from gazectl.common.geometry import Pair
from gazectl.common.strobe import Strobe
from gazectl.vision.expressions import with_expressions
from gazectl.vision.eye.baseline import EyeBaseline, EyePose, Reach
from gazectl.vision.eye.general import general, general_shape
from gazectl.vision.eye.measurement import UNCOVERED_VISIBILITY, EyeMeasurement, read_eye
from gazectl.vision.eye.second_opinion import SecondOpinion
from gazectl.vision.eye.shape import DEFAULT, METHODS, NETWORK, learned_for
from gazectl.vision.eye.surroundings import Surroundings
from gazectl.vision.face import SHUT_BELOW, SIDES, Array, Eye, Face, Side
from gazectl.vision.frames import as_frame, is_same
from gazectl.vision.gaze.beyond import Beyond
from gazectl.vision.gaze.features import LOOKING_ABOVE, GazeFeatures, gaze_features
from gazectl.vision.gaze.looks import Lessons
from gazectl.vision.gaze.model import GazeModel
from gazectl.vision.gaze.pupils import helped_by_pupils
from gazectl.vision.locate import light
from gazectl.vision.locate.database import EyeDatabase
from gazectl.vision.locate.locator import Locator
from gazectl.vision.locate.sighting import Place, Sighting
from gazectl.vision.locate.stillness import Stillness
from gazectl.vision.maths.geometry import apply, inverse
from gazectl.vision.model import EyeModel
from gazectl.vision.networks import eye as eye_network
from gazectl.vision.warm_up import rehearse

COVERED_MATCH, PLAIN_VISIBILITY = 0.3, 6.0
"""Below this match the eye's surroundings are not brow and cheek any more, and only a plainly open eye counts."""


class FaceTracker:
    def __init__(
        self,
        model: EyeModel | None = None,
        method: str | None = None,
        networks: bool = True,
        same_sitting: bool = False,
    ) -> None:
        """With `networks` off, a model is needed: its skin histogram and eigeneyes then find the face.

        With `same_sitting`, it goes on from the model's last lesson as if nothing had happened since.
        """
        if method not in (None, *METHODS):
            raise ValueError(f"there is no method {method!r}: choose from {', '.join(METHODS)}")
        self.method = method or (model.method if model else DEFAULT)
        if not networks and (not model or self.method == NETWORK):
            raise ValueError(f"tracking without the networks needs a profile, and another method than {NETWORK!r}")
        self.eyes: tuple[Side, ...] = SIDES
        """Those that are read. Any other is reported as unseen."""
        self.reads_expressions = False
        self.reads_gaze = True
        """Off while only the lids and far looks matter, which spares most of the work."""
        self._model, self._networks, self._is_method_given = model, networks, method is not None
        self._shape = model.shape_for(self.method) if model else general_shape(learned_for(self.method))
        self._iris = model.iris if model else general().iris
        self._gaze = GazeModel(model.gaze, model.lessons, same_sitting) if model and model.gaze else None
        self.reset()

    def reset(self) -> None:
        """Forgets earlier frames and keeps the model, the lessons and the sitting."""
        model, usual_place = self._model, None
        if model and not self._networks:
            face = model.samples[0].face
            usual_place = Place(face.centre_px, face.span_px, math.radians(face.head.roll_deg))
        self.database = model.database() if model else EyeDatabase()
        self.too_dark = False
        self._strobe = Strobe()
        self._last: Face | None = None
        self._hidden = [False, False]
        self._frame: Array | None = None
        self._surroundings, self._stillness, self._beyond = Surroundings(), Stillness(), Beyond()
        self._opinions = [SecondOpinion(side) for side in SIDES]
        self._locator = Locator(self.database, usual_place, for_gaze=bool(self._gaze))
        self._baselines = [
            EyeBaseline(model.usual_poses[eye], model.reach) if model else EyeBaseline(None, Reach()) for eye in (0, 1)
        ]

    @property
    def place(self) -> Place | None:
        """Where the user was last seen."""
        return self._locator.place

    @property
    def model(self) -> EyeModel | None:
        """With all that was learned."""
        return replace(self._model, lessons=self._gaze.lessons) if self._model and self._gaze else self._model

    def forget(self) -> None:
        """Drops every lesson."""
        if self._model and self._model.gaze:
            self._gaze = GazeModel(self._model.gaze, Lessons())

    def learn(self, face: Face, target: Pair, sure: bool = False) -> None:
        """In the frame that gave this face, the person looked at `target`. `sure` is for a dot that they followed."""
        if self._gaze and isinstance(face.features, GazeFeatures):
            self._gaze.learn(face.features, target, sure)
            self._stillness.forget()

    def expect(self, place: Place, t: float) -> None:
        """Goes on from another tracker, which saw the user there at `t`: no other face is taken for a while."""
        self._locator.expect(place, t)

    def warm_up(self) -> None:
        """Compiles and loads now what the first frames would wait for."""
        rehearse(self._shape, self._iris, self._model)

    def track(self, frame: Array, t: float) -> Face | None:
        """The face in a BGR frame taken at `t` seconds, or None without one."""
        frame = as_frame(frame)
        is_repeat, self._frame = is_same(frame, self._frame), frame
        if not self._strobe.is_unlit(frame, t):
            face = self._last if self._stillness.holds(frame, t, self.reads_gaze) else self._track(frame, t)
            self._last = replace(face, is_repeat=is_repeat) if face and face.is_repeat != is_repeat else face
        return self._last

    @property
    def passed_over(self) -> bool:
        """The last frame was an infrared camera's unlit one, and was given the face of the frame before."""
        return self._strobe.was_unlit

    def _track(self, frame: Array, t: float) -> Face | None:
        self._stillness.forget()
        if not (sighting := self._locator.locate(frame, t, self.reads_gaze)):
            self.too_dark, self._hidden = light.is_dark(frame), [True, True]
            return None
        self.too_dark = light.too_dark_at(frame, sighting.place)
        if self.too_dark:
            return self._face(frame, (None, None), sighting, t)
        read = [self._read(frame, sighting, index) for index in (0, 1)]
        openness = [self._baselines[i].openness(each.aperture) if each else None for i, each in enumerate(read)]
        around = self._surroundings.judge(sighting.band, openness, t)
        left, right = (each if is_clear else None for each, is_clear in zip(read, around.clear, strict=True))
        face = self._face(frame, (left, right), sighting, t)
        if around.grimace is not None:
            face = replace(face, grimace=around.grimace)
        if (labels := self._locator.labels) and not self._is_method_given:
            face = replace(
                face, left=_as_labelled(face.left, labels.left), right=_as_labelled(face.right, labels.right)
            )
        self._locator.keep_up(frame, t, sighting, face)
        if face.eyes and not (self._locator.labels or self.reads_expressions):
            self._stillness.note(frame, sighting.corners, t)
        return with_expressions(face, frame, sighting.place) if self.reads_expressions and self._networks else face

    def _read(self, frame: Array, sighting: Sighting, index: int) -> EyeMeasurement | None:
        corners, side = sighting.corners[index], SIDES[index]
        measurement = read_eye(frame, corners, side, self._shape, self._iris) if side in self.eyes else None
        if measurement and sighting.eye_matches[index] < COVERED_MATCH:
            is_plain = (
                measurement.visibility > PLAIN_VISIBILITY
                and self._baselines[index].openness(measurement.aperture) > SHUT_BELOW
            )
            measurement = measurement if is_plain else None
        if (
            measurement
            and (self._hidden[index] or sighting.has_leapt)
            and measurement.visibility < UNCOVERED_VISIBILITY
        ):
            measurement = None
        self._hidden[index] = not measurement
        if measurement and self.method == NETWORK:
            contour, iris, _ = eye_network.fit(frame, corners, side)
            back = inverse(measurement.warp)
            return replace(measurement, contour=apply(back, contour), iris=tuple(apply(back, iris).tolist()))
        return measurement

    def _face(
        self,
        frame: Array,
        measurements: tuple[EyeMeasurement | None, EyeMeasurement | None],
        sighting: Sighting,
        t: float,
    ) -> Face:
        eyes: list[Eye | None] = [None, None]
        across = down = clarities = 0.0
        distances = []
        for index, measurement in enumerate(measurements):
            if not measurement:
                continue
            baseline = self._baselines[index]
            openness, lid_drop_px = baseline.openness(measurement.aperture), 0.0
            if self._networks:
                corners, opinion = sighting.corners[index], self._opinions[index]
                openness = baseline.openness(opinion.aperture(frame, corners, measurement.aperture, openness, t))
            eyes[index] = measurement.eye(openness, baseline.droop)
            if self._model and (median := self._model.medians[index]):
                lid_drop_px = median.find(sighting.band, index)[1]
            pose = EyePose.of(SIDES[index], measurement.aperture, measurement.safe_iris, lid_drop_px)
            if openness > LOOKING_ABOVE:
                # An eye behind glare looks less like an eye, and counts for less.
                (x, y), clarity = baseline.look(pose), max(measurement.visibility, 0.5)
                across, down, clarities = across + clarity * x, down + clarity * y, clarities + clarity
            if openness > SHUT_BELOW and self.database.eigeneyes:
                distances.append(self.database.eigeneyes.distance(index, measurement.patch.vector))
            baseline.note(pose, t)
        features = self._features(frame, sighting, eyes)
        look = (across / clarities, down / clarities) if clarities else None
        gaze, spread, beyond = (features and self._gaze_of(features, look, eyes, t)) or (None, None, None)
        confidence = min(sighting.match, 1) * (1 - min(min(distances, default=0), 1) / 2) if any(eyes) else 0.0
        centre_px, span_px = sighting.place.centre, sighting.place.span_px
        return Face(
            eyes[0], eyes[1], gaze, look, sighting.head, centre_px, span_px, confidence, spread, features, beyond=beyond
        )

    def _gaze_of(
        self, features: GazeFeatures, look: Pair | None, eyes: list[Eye | None], t: float
    ) -> tuple[Pair, Pair, Pair] | None:
        """The gaze, its spread, and how far beyond it the eyes are."""
        if not (self._model and self._model.gaze and self._gaze and (found := self._gaze.gaze(features, t))):
            return None
        gaze, spread, strangeness = found
        if look:
            height = min(baseline.lid_height for baseline, eye in zip(self._baselines, eyes, strict=True) if eye)
            gaze, spread = helped_by_pupils(gaze, spread, look, height, self._model.gaze.posture, features)
        gaze, beyond = self._beyond.told(gaze, look, strangeness, features.turn_deg, t)
        return gaze, spread, beyond

    def _features(self, frame: Array, sighting: Sighting, eyes: list[Eye | None]) -> GazeFeatures | None:
        if not (self._model and self._gaze and self.reads_gaze):
            return None
        corners, openness = sighting.gaze_corners, [eye.openness if eye else 0.0 for eye in eyes]
        medians, frame_px = self._model.medians, min(frame.shape[:2])
        return gaze_features(frame, corners, medians, openness, sighting.turn_deg, Place.of(corners), frame_px)


def _as_labelled(eye: Eye | None, label: Eye | None) -> Eye | None:
    """The frame in which the face was found has labels too, and those are the best that is known."""
    return replace(label, openness=eye.openness, droop=eye.droop) if eye and label else eye
