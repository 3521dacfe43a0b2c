"""The vector of a target, computed the plain way."""

from functools import cache

from framelex.embeddings.checkpoint import SMALL_MODEL


@cache
def _loaded():
    import transformers

    return transformers.AutoTokenizer.from_pretrained(SMALL_MODEL), transformers.AutoModel.from_pretrained(SMALL_MODEL)


def plain_vector(text, spans, layer=9):
    tokenizer, model = _loaded()
    inputs = tokenizer(text, return_tensors="pt")
    tokens = {inputs.char_to_token(at) for start, end in spans for at in range(start, end) if text[at] != " "}
    return model(**inputs, output_hidden_states=True).hidden_states[layer][0, sorted(tokens)].mean(0).detach().numpy()


def tiny_model(kind, vocabulary):
    """Two layers of seeded weights, large enough for every part of a layer to matter."""
    import torch
    import transformers

    sizes = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2, "num_hidden_layers": 2}
    config = transformers.AutoConfig.for_model(kind, vocab_size=vocabulary, pad_token_id=1, **sizes)
    model, lots = transformers.AutoModel.from_config(config).eval(), torch.Generator().manual_seed(0)
    for parameter in model.parameters():
        parameter.data.normal_(0, 0.5, generator=lots)
    return model


def tiny_tokenizer():
    import transformers

    words = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", "sie", "kauft", "am", "ein", "go", "."]
    return transformers.BertTokenizer({word: at for at, word in enumerate(words)})
