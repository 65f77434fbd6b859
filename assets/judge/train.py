"""Training the two networks. Each uses one core; the checker needs the scanner's first epoch."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import corpus
import torch
import torch.nn.functional as F
from examples import LABELS, Example, TrainingSet, item_of
from network import Batch, Checker, Scanner
from torch import Tensor, nn
from vocabulary import checker_words, scanner_words, speller_for

from copilot.judges.wording import CLAIMS, Speller, full_description

SCANNER_EPOCHS, CHECKER_EPOCHS = 4, 3
BFLOAT = torch.autocast("cpu", torch.bfloat16)


def fit(
    model: nn.Module, epochs: list[list], loss_of: Callable, rates: dict[str, float]
) -> Iterator[int]:
    """Yields after each epoch. A parameter's rate is that of the first prefix that its name has."""
    groups = defaultdict(list)
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            groups[next(rates[p] for p in rates if name.startswith(p))].append(parameter)
    optimizer = torch.optim.AdamW([{"params": p, "lr": r} for r, p in groups.items()], fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.04 * steps), 1 - step / steps)
    )
    model.eval()
    began, recent = time.monotonic(), []
    for number, batches in enumerate(epochs):
        for batch in batches:
            loss = loss_of(batch)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            recent.append(loss.item())
            if len(recent) % 50 == 0:
                mean, taken = sum(recent[-50:]) / 50, time.monotonic() - began
                print(
                    f"{type(model).__name__} {len(recent)}/{steps} {mean:.3f} {taken:.0f} s",
                    flush=True,
                )
        yield number


def by_plan(examples: Sequence[Example], data: TrainingSet, size: int) -> list[list[Example]]:
    """Batches that each hold one plan's passages, so that its items are encoded once."""
    plans = defaultdict(list)
    for example in examples:
        plans[example.plan].append(example)
    batches = []
    for group in plans.values():
        group.sort(key=lambda example: len(example.words) + 25 * data.random.random())
        step = math.ceil(len(group) / math.ceil(len(group) / size))
        batches += [group[first : first + step] for first in range(0, len(group), step)]
    data.random.shuffle(batches)
    return batches


def scan(model: Scanner, speller: Speller, batch: list[Example], items: list) -> tuple:
    laid = [speller.exchange(e.context, e.speaker, e.text) for e in batch]
    new = torch.tensor(
        [int(i >= edges[0] - 2) for tokens, edges in laid for i in range(len(tokens))]
    )
    passages = Batch.of([tokens for tokens, _ in laid])
    wordings = Batch.of([speller.alone(full_description(item)) for item in items])
    with BFLOAT:
        states = model.encode(passages, new)
        sums = model.encode(wordings, torch.zeros_like(wordings.ids)).sum(1)
    return *model.score(states, passages.padded(new[:, None])[..., 0], sums), laid


def scanner_loss(
    model: Scanner, speller: Speller, data: TrainingSet, batch: list[Example]
) -> Tensor:
    plan, calls = batch[0].plan, {example.call for example in batch}
    items = list(data.plans[plan].items)
    logits, tokens, laid = scan(model, speller, batch, [data.item(plan, i, calls) for i in items])
    wanted, weight = torch.zeros_like(logits), torch.zeros_like(logits)
    quote_losses = [tokens.sum() * 0]
    for row, (example, (_, edges)) in enumerate(zip(batch, laid, strict=True)):
        for column, name in enumerate(items + LABELS):
            covered, raised = name in example.labels, f"~{name}" in example.labels
            wanted[row, column, 0], wanted[row, column, 1] = covered, covered or raised
            if column < len(items):
                weight[row, column, 0], weight[row, column, 1] = 1, 0.4 * bool(example.call)
            elif not name.startswith(example.unlabelled):
                weight[row, column, 0] = {"!": 1.0, "#": 0.15}.get(name[0], 0.5)
            label = name if covered else f"~{name}"
            inside = [label in own for _, own in example.words] if covered or raised else []
            if any(inside):
                each = [
                    float(x)
                    for x, a, b in zip(inside, edges, edges[1:], strict=False)
                    for _ in range(a, b)
                ]
                got = tokens[row, column, edges[0] : edges[-1]]
                quote_losses.append(F.binary_cross_entropy_with_logits(got, torch.tensor(each)))
    losses = F.binary_cross_entropy_with_logits(
        logits, 0.001 + 0.985 * wanted, weight * (1 + wanted), reduction="sum"
    )
    return (losses + 0.5 * sum(quote_losses)) / 200


def train_scanner(folder: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    data, speller = TrainingSet(corpus.read(), seed=0), speller_for(scanner_words())
    model = Scanner(len(LABELS)).eval()
    with torch.no_grad():
        sample = Batch.of([speller.alone(example.text) for example in data.examples[::150]])
        model.centre += sample.flat(model.encode(sample, torch.zeros_like(sample.ids))).mean(0)

    def keep(example: Example) -> bool:
        kinds = {label[0] for label in example.labels} - {"#"}
        chance = 1 if kinds - {"~"} else 0.7 if example.speaker == "them" else 0.35
        return data.random.random() < chance * (1 if kinds or len(example.words) > 6 else 0.4)

    epochs = [
        by_plan([data.varied(example) for example in data.examples if keep(example)], data, 24)
        for _ in range(SCANNER_EPOCHS)
    ]
    rates = {"encoder": 1.2e-4, "query": 1.5e-4, "": 2.5e-3}
    for epoch in fit(model, epochs, lambda batch: scanner_loss(model, speller, data, batch), rates):
        torch.save(model.state_dict(), folder / f"scanner-{epoch}.tmp")
        (folder / f"scanner-{epoch}.tmp").replace(folder / f"scanner-{epoch}.pt")


def suspects(folder: Path, data: TrainingSet) -> list[tuple[Example, str, float]]:
    """Every pair of a passage and an item, with the young scanner's belief that it is covered."""
    while not (folder / "scanner-0.pt").exists():
        time.sleep(1)
    model, speller = Scanner(len(LABELS)).eval(), speller_for(scanner_words())
    model.load_state_dict(torch.load(folder / "scanner-0.pt"))
    worth = [e for e in data.examples if e.labels - {"#start"} or len(e.words) > 4]
    worth = [
        e
        for e in worth
        if e.speaker == "them"
        or e.plan != "discovery"
        or "next_step" in e.labels
        or "~next_step" in e.labels
    ]
    pairs = []
    for batch in by_plan(worth, data, 96):
        wordings = data.plans[batch[0].plan].items
        with torch.no_grad():
            logits = scan(model, speller, batch, [item_of(n, w[0]) for n, w in wordings.items()])[0]
        for example, beliefs in zip(batch, logits[..., 0].sigmoid().tolist(), strict=True):
            pairs += [
                (example, name, belief)
                for name, belief in zip([*wordings, *LABELS], beliefs, strict=True)
                if name in wordings or (name in CLAIMS and not name.startswith(example.unlabelled))
            ]
    return pairs


def share_of(example: Example, name: str) -> float:
    """The scanner alone is good on the big plan; the checker is needed most for new wordings."""
    return 1.0 if name == "!" else 0.55 if example.plan == "discovery" else 1.0


def train_checker(folder: Path) -> None:
    """On what it will be shown: the pairs that are covered, and those that the scanner suspects."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    data, speller = TrainingSet(corpus.read(), seed=1), speller_for(checker_words()[0])
    pairs, model, epochs = suspects(folder, data), Checker(), []
    for _ in range(CHECKER_EPOCHS):
        rows = []
        for example, name, belief in pairs:
            chance = (
                1.15 - 0.6 * belief if name in example.labels else 2.2 * belief * (belief > 0.06)
            )
            if data.random.random() < chance * share_of(example, name):
                varied = data.varied(example)
                item = CLAIMS.get(name) or data.item(example.plan, name, set())
                tokens = speller.claim(varied.context, varied.speaker, varied.text, item)
                rows.append((tokens, float(name in varied.labels)))
        rows.sort(key=lambda row: len(row[0]) + 30 * data.random.random())
        epochs.append([rows[first : first + 16] for first in range(0, len(rows), 16)])
        data.random.shuffle(epochs[-1])

    def loss_of(rows: list[tuple[list[int], float]]) -> Tensor:
        with BFLOAT:
            logits = model(Batch.of([tokens for tokens, _ in rows]))
        wanted = torch.tensor([0.01 + 0.98 * covered for _, covered in rows])
        return F.binary_cross_entropy_with_logits(logits, wanted)

    for _ in fit(model, epochs, loss_of, {"": 8e-5}):
        torch.save(model.state_dict(), folder / "checker.pt")
