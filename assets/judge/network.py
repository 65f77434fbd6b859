"""The two networks. Both start from a pretrained encoder, and keep its word embeddings frozen."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import AutoModel, AutoModelForSequenceClassification
from vocabulary import CHECKER_BASE, SCANNER_BASE, checker_words

WIDTH = 384
FROZEN_LAYERS = 2


class Batch:
    """Sequences end to end, so that only attention pays for padding."""

    def __init__(self, ids: Tensor, lengths: list[int] | None = None) -> None:
        """With no lengths, `ids` is one sequence: the form that is exported."""
        self.ids = ids
        self.mask = None
        self.positions = torch.arange(ids.shape[0])
        if lengths:
            self.mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
            self.positions = self.mask.nonzero()[:, 1]
            self._places = self.mask.flatten().nonzero()[:, 0]

    @classmethod
    def of(cls, sequences: list[list[int]]) -> "Batch":
        return cls(torch.tensor([i for s in sequences for i in s]), [len(s) for s in sequences])

    def padded(self, flat: Tensor) -> Tensor:
        if self.mask is None:
            return flat[None]
        empty = flat.new_zeros(self.mask.numel(), flat.shape[1])
        return empty.index_copy(0, self._places, flat).view(*self.mask.shape, -1)

    def flat(self, padded: Tensor) -> Tensor:
        return (
            padded[0] if self.mask is None else padded.flatten(0, 1).index_select(0, self._places)
        )

    def heads(self, flat: Tensor, count: int) -> Tensor:
        return self.padded(flat).unflatten(2, (count, WIDTH // count)).transpose(1, 2)

    def attend(self, scores: Tensor, values: Tensor) -> Tensor:
        if self.mask is not None:
            scores = scores.masked_fill(~self.mask[:, None, None], -1e4)
        return self.flat((scores.softmax(-1) @ values).transpose(1, 2).flatten(2))


def _freeze(encoder: nn.Module) -> None:
    for part in (encoder.embeddings, *encoder.encoder.layer[:FROZEN_LAYERS]):
        part.requires_grad_(False)


def _finish_layer(layer: nn.Module, attended: Tensor, states: Tensor) -> Tensor:
    states = layer.attention.output(attended, states)
    return layer.output(layer.intermediate(states), states)


class Scanner(nn.Module):
    """Reads a passage once, and scores each of its tokens against every item and fixed label.

    An item is a vector made from its wording. The three scores of each pair are: covers it,
    raises it, and belongs in the quote.
    """

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(SCANNER_BASE, add_pooling_layer=False)
        _freeze(self.encoder)
        self.register_buffer("centre", torch.zeros(WIDTH))
        self.query = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.query.weight.data = torch.eye(WIDTH).repeat(3, 1)
        self.labels = nn.Parameter(torch.zeros(labels, 3, WIDTH))
        self.label_bias = nn.Parameter(torch.tensor([-4.0, -4.0, 0.0]).repeat(labels, 1))
        self.token_bias = nn.Parameter(torch.zeros(3, WIDTH))
        self.item_bias = nn.Parameter(torch.zeros(3, WIDTH))

    def encode(self, batch: Batch, new: Tensor) -> Tensor:
        """Padded token states. `new` is 1 for the passage's tokens and 0 for those before it."""
        embeddings = self.encoder.embeddings
        states = embeddings.LayerNorm(
            embeddings.word_embeddings(batch.ids)
            + embeddings.position_embeddings(batch.positions)
            + embeddings.token_type_embeddings(new)
        )
        for layer in self.encoder.encoder.layer:
            own = layer.attention.self
            query, key, value = (
                batch.heads(f(states), 12) for f in (own.query, own.key, own.value)
            )
            scores = (query / math.sqrt(WIDTH // 12)) @ key.transpose(2, 3)
            states = _finish_layer(layer, batch.attend(scores, value), states)
        return batch.padded(states.float() - self.centre)

    def score(self, states: Tensor, new: Tensor, items: Tensor) -> tuple[Tensor, Tensor]:
        """For each passage and each item, then each label: two logits, and one for each token."""
        states, items = F.normalize(states, dim=-1), F.normalize(items, dim=-1)
        queries = F.normalize(self.query(items).unflatten(1, (3, WIDTH)), dim=-1) + self.token_bias
        bias = torch.cat([4 * items @ self.item_bias.T - 3, self.label_bias])
        tokens = 12 * torch.einsum("btd,kjd->bkjt", states, torch.cat([queries, self.labels]))
        tokens = tokens + bias[:, :, None]
        weights = (tokens[:, :, :2] / 2 + (new[:, None, None] - 1) * 1e4).softmax(-1)
        return (weights * tokens[:, :, :2]).sum(-1), tokens[:, :, 2]


class Checker(nn.Module):
    """Reads a passage and one item together, and says whether it is covered."""

    def __init__(self) -> None:
        super().__init__()
        model = AutoModelForSequenceClassification.from_pretrained(
            CHECKER_BASE, dtype=torch.float32
        )
        self.encoder, self.pooler, self.classifier = model.deberta, model.pooler, model.classifier
        table = self.encoder.embeddings.word_embeddings.weight[checker_words()[1]]
        self.encoder.embeddings.word_embeddings = nn.Embedding.from_pretrained(table.detach())
        _freeze(self.encoder)
        # Distances beyond 64 tokens count as 64, which saves three quarters of their work.
        distances = self.encoder.encoder.get_rel_embedding().detach()
        self.register_buffer("distances", distances[256 - 64 : 256 + 64].clone())

    def forward(self, batch: Batch) -> Tensor:
        embeddings = self.encoder.embeddings
        states = embeddings.LayerNorm(embeddings.word_embeddings(batch.ids))
        places = torch.arange(batch.padded(states).shape[1])
        apart = (places[:, None] - places).clamp(-64, 63) + 64
        shape = batch.padded(states).shape[0], 6, -1, -1
        ahead, behind = apart[None, None].expand(shape), apart.T[None, None].expand(shape)
        for layer in self.encoder.encoder.layer:
            own = layer.attention.self
            both = torch.cat([self.distances, states])
            projected = own.query_proj(both), own.key_proj(both)
            query, key = (batch.heads(each[128:], 6) for each in projected)
            far_query, far_key = (
                each[:128].view(128, 6, 64).permute(1, 2, 0) for each in projected
            )
            value = batch.heads(own.value_proj(states), 6)
            scores = (
                query @ key.transpose(2, 3)
                + (query @ far_key).gather(3, ahead)
                + (key @ far_query).gather(3, behind).transpose(2, 3)
            )
            states = _finish_layer(layer, batch.attend(scores / math.sqrt(3 * 64), value), states)
        logits = self.classifier(self.pooler(batch.padded(states))).float()
        return logits[:, 0] - logits[:, 1]
