# /// script
# requires-python = ">=3.11"
# dependencies = ["onnx", "onnxruntime", "rapidfuzz", "torch>=2.9", "transformers>=5,<6"]
# ///
"""Rebuild the local judge's weights from the corpus, seeded, on two CPU cores.

uv run --script assets/judge/rebuild.py
"""

import multiprocessing
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1]))


def main() -> None:
    from export import export
    from train import SCANNER_EPOCHS, train_checker, train_scanner

    work = HERE.parents[1] / "build" / "judge"
    work.mkdir(parents=True, exist_ok=True)
    for stale in work.glob("*.pt"):
        stale.unlink()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for job in [pool.apply_async(train, [work]) for train in (train_scanner, train_checker)]:
            job.get()
    export(work / f"scanner-{SCANNER_EPOCHS - 1}.pt", work / "checker.pt", work, HERE / "model")


if __name__ == "__main__":
    main()
