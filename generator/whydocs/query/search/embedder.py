"""Turns text into a vector, with a sentence-transformers model on ONNX Runtime."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# Unless this is set before it is imported, ONNX Runtime reports its use to its maker over the network.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

from whydocs.model.errors import FileError
from whydocs.model.text import printable, shorten
from whydocs.query.search.meaning_model import ModelFiles, NoMeaningError
from whydocs.query.search.tokenizer import LoadingTokenizer
from whydocs.store import key_of
from whydocs.store.disk import cache_folder
from whydocs.system.files import write_atomically

Vectors = NDArray[numpy.float32]

# Vectors outlive an upgrade. Raise this when `embed` or the tokenizer would give a text another one.
_RECIPE = 1
_MOST_CHARACTERS = 2000
_PROVIDERS = ["CPUExecutionProvider"]


class Embedder:
    def __init__(self, files: ModelFiles, tokenizer: LoadingTokenizer) -> None:
        onnxruntime.disable_telemetry_events()
        try:
            self._session = _session(files)
            self._tokenizer = tokenizer.result()
            self.model = f"{files.identity()} {onnxruntime.__version__} {_RECIPE}"
            self._inputs = [found.name for found in self._session.get_inputs()]
            self.size = len(self.embed("test"))
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise NoMeaningError(
                f"{files.tokenizer.parent}: not a usable embedding model: {shorten(str(error), 200)}\n"
                "Name another folder in 'meaning-model'. If whydocs fetched this one, delete it to fetch it again"
            ) from error

    def embed(self, text: str) -> Vectors:
        """A vector of length 1. Texts go one by one, because in a quantized model a batch's texts affect each other."""
        tokens = numpy.array([self._tokenizer.encode(printable(text[:_MOST_CHARACTERS])).ids], dtype=numpy.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": numpy.ones_like(tokens),
            "token_type_ids": numpy.zeros_like(tokens),
        }
        output = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        # Most models give a vector for each token, and some have already taken their mean.
        vector = numpy.atleast_2d(output).mean(axis=0, dtype=numpy.float32)
        return numpy.asarray(vector / numpy.linalg.norm(vector), dtype=numpy.float32)


def _session(files: ModelFiles) -> onnxruntime.InferenceSession:
    """The cache keeps the network in ONNX Runtime's own format, which opens several times as fast."""
    converted = cache_folder() / f"network-{key_of(files.identity(), onnxruntime.__version__)}"
    try:
        return _open_converted(converted)
    except Exception:  # it is missing or damaged
        return _open_and_convert(files.network, converted)


def _open_converted(converted: Path) -> onnxruntime.InferenceSession:
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.load_model_format", "ORT")
    # The weights are used where they lie in the file, and not copied.
    options.add_session_config_entry("session.use_memory_mapped_ort_model", "1")
    options.add_session_config_entry("session.use_ort_model_bytes_for_initializers", "1")
    return onnxruntime.InferenceSession(str(converted), options, providers=_PROVIDERS)


def _open_and_convert(network: Path, converted: Path) -> onnxruntime.InferenceSession:
    options = _options()
    # The level above this one would tie the file to one kind of processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    with TemporaryDirectory() as folder:
        draft = Path(folder, "network.ort")
        options.optimized_model_filepath = str(draft)
        session = onnxruntime.InferenceSession(str(network), options, providers=_PROVIDERS)
        with suppress(OSError, FileError):  # a cache that cannot be written costs time and nothing else
            write_atomically(converted, draft.read_bytes())
    return session


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # many texts are spread over the cores instead
    # Rearranging the weights takes longer than it saves on one question.
    options.add_session_config_entry("session.disable_prepacking", "1")
    return options
