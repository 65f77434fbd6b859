"""Local models: downloaded once, then loaded with no network."""

import gzip
import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from copilot.errors import CopilotError

Progress = Callable[[int, int], None]
"""Told the bytes downloaded so far and the bytes in all. It may raise to cancel."""


@dataclass(frozen=True)
class HubModel:
    title: str
    repository: str
    revision: str
    sizes: dict[str, int]
    """Each file's length in bytes."""


def cached_files(model: HubModel) -> list[Path] | None:
    """The model's files, if all are on this computer and whole."""
    from huggingface_hub import try_to_load_from_cache

    paths = []
    for name, size in model.sizes.items():
        path = try_to_load_from_cache(model.repository, name, revision=model.revision)
        if not isinstance(path, str) or Path(path).stat().st_size != size:
            return None
        paths.append(Path(path))
    return paths


def fetch(model: HubModel, progress: Progress | None = None) -> list[Path]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    return cached_files(model) or _download(model, progress or (lambda done, total: None))


def _download(model: HubModel, progress: Progress) -> list[Path]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    total, done = sum(model.sizes.values()), 0

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options |= {"file": io.StringIO(), "disable": False}
            super().__init__(*args, **options)  # type: ignore[no-untyped-call]

        def display(self, *args: Any, **options: Any) -> None:
            progress(min(done + int(self.n), total), total)

    paths = []
    for name, size in model.sizes.items():
        progress(done, total)
        for again in (False, True):
            try:
                # With no network this fails at once, where the download tries for half a minute.
                url = hf_hub_url(model.repository, name, revision=model.revision)
                get_hf_file_metadata(url, token=False)
                path = hf_hub_download(
                    model.repository,
                    name,
                    revision=model.revision,
                    force_download=again,
                    token=False,
                    tqdm_class=Reporter,
                )
            except CopilotError:
                raise
            except Exception as error:
                raise CopilotError(
                    f"The {model.title} ({total / 1e6:.0f} MB) could not be downloaded from"
                    f" huggingface.co ({type(error).__name__}). It is needed only once:"
                    " check the network and the free disk space, then try again.",
                    retry_after_s=30,
                ) from error
            if Path(path).stat().st_size == size:
                break
        paths.append(Path(path))
        done += size
    progress(total, total)
    return paths


def open_onnx(path: Path, **entries: str) -> Any:
    """An onnxruntime session on one thread, so that the video call keeps the other cores."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False
    for name, value in entries.items():
        options.add_session_config_entry(f"session.{name}", value)
    try:
        model = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else str(path)
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except Exception as error:
        raise CopilotError(
            f"The model file {path} is missing or damaged. Delete it, or reinstall the app."
        ) from error
