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
