from hypothesis import given, settings
from rdflib import Graph, Namespace

from framelex.loaders import rdf
from framelex.loaders.framenet import release
from tests import build
from tests.formats.lexicons import content, read, resources


def graph(resource, path):
    rdf.write(resource, path)
    return Graph().parse(path)


def test_a_query_finds_the_lexicon_and_the_annotations(tmp_path):
    parsed = graph(content(read(release, build.write(tmp_path / "in", build.RELEASE)), "en"), tmp_path / "out.ttl")

    def ask(pattern):
        return sorted(tuple(map(str, row)) for row in parsed.query(f"SELECT ?a ?b {{{pattern}}}", initNs=rdf.PREFIXES))

    assert ask("[rdfs:label ?a] pmofn:inheritsFrom [rdfs:label ?b]") == [("Commerce_buy", "Getting")]
    assert ask("[rdfs:label ?a] pmofn:inheritsFromFER [rdfs:label ?b]") == [("Buyer", "Recipient")]
    lemmas = ask("[ontolex:canonicalForm/ontolex:writtenRep ?a] ontolex:evokes [rdfs:label ?b]")
    assert lemmas == [("buy back", "Commerce_buy"), ("gain", "Getting")]
    roles = ask("[nif:anchorOf ?a] nif:annotation/pmo:valueObj [a pmofn:CoreFrameElement; rdfs:label ?b]")
    assert roles == [("Zoë", "Buyer"), ("it", "Goods")]
    assert ask("[framelex:nullInstantiation ?a] pmo:valueObj [rdfs:label ?b]") == [("DNI", "Seller")]


@settings(max_examples=30)
@given(resources(awkward=True))
def test_turtle_and_n_triples_say_the_same(tmp_path_factory, resource):
    folder = tmp_path_factory.mktemp("rdf")
    turtle = graph(resource, folder / "out.ttl")
    assert set(turtle) == set(graph(resource, folder / "out.nt"))
    texts = {sentence.text for passage in resource.passages() for sentence, _ in passage.sentences}
    assert set(map(str, turtle.objects(None, Namespace(rdf.PREFIXES["nif"]).isString))) == texts
