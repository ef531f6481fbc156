"""How each trained eye-shape method is stored."""

from gazectl.calibration.profiles.schema import Record
from gazectl.vision.eye.shape.asm import ImprovedASM, KnownEyes, LearnedASM
from gazectl.vision.eye.shape.asm_standard import StandardASM
from gazectl.vision.eye.shape.logpolar import ColourRamps, LearnedLogPolar
from gazectl.vision.eye.shape.model import ShapeModel
from gazectl.vision.eye.shape.recurrent import Recurrent
from gazectl.vision.eye.shape.rnn import LearnedPulses, PredictedPulses
from gazectl.vision.eye.shape.snake import Snake
from gazectl.vision.eye.shape.template import DeformableTemplate
from gazectl.vision.face import Array
from gazectl.vision.maths.cascade import Cascade
from gazectl.vision.maths.pca import PCA
from gazectl.vision.maths.ridge import Ridge


class StoredRidge(Record):
    stands_for = Ridge
    weights: Array
    bias: Array


class StoredPCA(Record):
    stands_for = PCA
    mean: Array
    axes: Array
    deviations: Array


class StoredCascade(Record):
    stands_for = Cascade
    weights: Array
    biases: Array
    spacings_px: Array


class StoredRecurrent(Record):
    stands_for = Recurrent
    weights: Array


class StoredShapeModel(Record):
    stands_for = ShapeModel
    mean: Array
    pca: StoredPCA


class StoredKnownEyes(Record):
    stands_for = KnownEyes
    eigeneyes: StoredPCA
    directions: Array
    contours: Array


class StoredSnake(Record):
    stands_for = Snake
    box: Array


class StoredDeformableTemplate(Record):
    stands_for = DeformableTemplate
    usual: Array
    deviations: Array


class StoredStandardASM(Record):
    stands_for = StandardASM
    shapes: StoredShapeModel
    profiles: Array
    precisions: Array


class StoredImprovedASM(Record):
    stands_for = ImprovedASM
    known: StoredKnownEyes
    shapes: StoredShapeModel
    spaces: tuple[StoredPCA, ...]


class StoredLearnedASM(Record):
    stands_for = LearnedASM
    known: StoredKnownEyes
    steps: StoredCascade


class StoredColourRamps(Record):
    stands_for = ColourRamps
    radii: StoredPCA


class StoredLearnedLogPolar(Record):
    stands_for = LearnedLogPolar
    readout: StoredRidge


class StoredPredictedPulses(Record):
    stands_for = PredictedPulses
    network: StoredRecurrent
    radii: StoredPCA


class StoredLearnedPulses(Record):
    stands_for = LearnedPulses
    network: StoredRecurrent
    readout: StoredRidge


STORED_METHODS: dict[str, type[Record]] = {
    "snake": StoredSnake,
    "template": StoredDeformableTemplate,
    "asm-standard": StoredStandardASM,
    "asm": StoredLearnedASM,
    "asm-thesis": StoredImprovedASM,
    "logpolar": StoredLearnedLogPolar,
    "logpolar-thesis": StoredColourRamps,
    "rnn": StoredLearnedPulses,
    "rnn-thesis": StoredPredictedPulses,
    "network": StoredLearnedASM,
}
