"""Small resources for tests: as records, and as FrameNet XML."""

import sys
from pathlib import Path

from framelex import markup
from framelex.embeddings.checkpoint import SMALL_MODEL
from framelex.loaders import demo
from framelex.loaders.catalogue import Catalogue
from framelex.records import About, Annotation, Fill, FrameRelation, Resource, Sentence, SourceLink, words

FRAMELEX = [sys.executable, "-m", "framelex"]
ROOT = Path(__file__).parent.parent
SMALL = {"encoder": SMALL_MODEL}


def resource(name, frames, language="en", release=None):
    """Each frame may have an id, a status, core and other FEs ("Buyer" or "Buyer#7"), relations, links and LUs."""

    def records():
        catalogue = Catalogue()
        catalogue.add(About(release=release))
        added = [
            catalogue.add_frame(key, source_id=entry.get("id"), status=entry.get("status", "defined"))
            for key, entry in frames.items()
        ]
        number = 0
        for frame, entry in zip(added, frames.values(), strict=True):
            for field, core_type in (("core", "Core"), ("other", "Peripheral")):
                for fe, _, id_ in (written.partition("#") for written in entry.get(field, "").split()):
                    catalogue.add_fe(frame, fe, core_type=core_type, source_id=int(id_) if id_ else None)
            for type_, other in entry.get("relations", []):
                catalogue.add(FrameRelation(frame.key, type_, other))
            for link in entry.get("links", []):
                catalogue.add(SourceLink(frame.key, *link))
            for lu_name, sentences in entry.get("lus", {}).items():
                lu = catalogue.add_lu(frame, lu_name)
                for text, target, roles, _ in map(markup.parse, sentences):
                    number += 1
                    fills = [Fill(f"{frame.key}/{fe}", spans, words(text, spans)) for fe, spans in roles.items()]
                    catalogue.add(Sentence(number, text))
                    catalogue.add(Annotation(lu.key, number, target, words(text, target), fills))
        return catalogue.drain()

    return Resource(name, language, records)


def add_demo(lexicon, *names):
    for sample in demo.resources():
        if sample.name in names:
            lexicon.add(sample)


def values(lexicon, cypher, **parameters):
    """A query's rows as tuples, or as values where it has one column."""
    rows = [tuple(row.values()) for row in lexicon.query(cypher, parameters)]
    return [row[0] if len(row) == 1 else row for row in rows]


def snapshot(lexicon):
    nodes = values(lexicon, "MATCH (n) RETURN elementId(n) AS id, properties(n) ORDER BY id")
    return nodes, values(lexicon, "MATCH ()-[e]->() RETURN elementId(e) AS id, properties(e) ORDER BY id")


_NS = 'xmlns="http://framenet.icsi.berkeley.edu"'
_SENTENCE = """<sentence ID="70" sentNo="1"><text>Zoë 🙂 bought it back.</text>
<annotationSet ID="700" status="UNANN"><layer name="PENN" rank="1"><label end="2" start="0" name="NP"/></layer>
</annotationSet>
<annotationSet ID="701" status="MANUAL" luID="30" luName="buy back.v" frameID="2" frameName="Commerce_buy">
<layer name="Target" rank="1">
<label start="16" end="19" name="Target" cBy="x"/><label start="6" end="11" name="Target" cBy="x"/></layer>
<layer name="FE" rank="1"><label start="0" end="2" name="Buyer" feID="20" cBy="x"/>
<label start="13" end="14" name="Goods" feID="21" cBy="y"/><label itype="DNI" name="Seller" feID="22"/></layer>
<layer name="GF" rank="1"><label start="0" end="2" name="Ext"/><label start="13" end="14" name="Obj"/></layer>
<layer name="PT" rank="1"><label start="0" end="2" name="NP"/><label start="13" end="14" name="NP"/></layer>
</annotationSet></sentence>"""
RELEASE = {
    "semTypes.xml": f"""<semTypes {_NS}>
<semType name="Human" ID="6"><definition>A person.</definition><superType superTypeName="Sentient" supID="5"/></semType>
<semType name="Sentient" ID="5"><definition>It feels.</definition></semType></semTypes>""",
    "frame/Getting.xml": f"""<frame {_NS} name="Getting" ID="1"><definition>Someone comes to have a thing.</definition>
<FE name="Recipient" ID="10" coreType="Core"><definition>Who has it.</definition></FE>
<lexUnit name="(re)gain.v" ID="31" POS="V" status="Created"><definition>to get</definition>
<lexeme name="gain" POS="V" order="1"/></lexUnit></frame>""",
    "frame/Commerce_buy.xml": f"""<frame {_NS} name="Commerce_buy" ID="2">
<definition>&lt;def-root&gt;A &lt;fen&gt;Buyer&lt;/fen&gt; pays at a café.
&lt;ex&gt;I bought it.&lt;/ex&gt;&lt;/def-root&gt;</definition>
<FE name="Buyer" ID="20" coreType="Core" bgColor="FF0000"><definition>Who pays.</definition>
<semType name="Human" ID="6"/><requiresFE name="Goods" ID="21"/></FE>
<FE name="Goods" ID="21" coreType="Core"><definition>What is bought.</definition></FE>
<FE name="Seller" ID="22" coreType="Peripheral"><definition/><excludesFE name="Buyer" ID="20"/></FE>
<FEcoreSet><memberFE name="Buyer" ID="20"/><memberFE name="Goods" ID="21"/></FEcoreSet>
<lexUnit name="buy back.v" ID="30" POS="V" status="Finished_Initial"><definition>to buy again</definition>
<lexeme name="buy" POS="V" order="1"/><lexeme name="back" POS="ADV" order="2"/></lexUnit></frame>""",
    "frRelation.xml": f"""<frameRelations {_NS}><frameRelationType name="Inheritance" ID="1">
<frameRelation subFrameName="Commerce_buy" subID="2" superFrameName="Getting" supID="1" ID="40">
<FERelation subFEName="Buyer" subID="20" superFEName="Recipient" supID="10" ID="50"/>
</frameRelation></frameRelationType></frameRelations>""",
    "fulltext/Shop.xml": f"""<fullTextAnnotation {_NS}><header><corpus name="C" ID="1"><document name="Shop" ID="60"/>
</corpus></header>{_SENTENCE}</fullTextAnnotation>""",
    "lu/lu30.xml": f"""<lexUnit {_NS} name="buy back.v" ID="30" frame="Commerce_buy" frameID="2">
<subCorpus name="manually-added">{_SENTENCE}
<sentence ID="71"><text>We buy back shares.</text><annotationSet ID="711" status="MANUAL">
<layer name="Target" rank="1"><label start="3" end="10" name="Target"/></layer></annotationSet>
<annotationSet ID="712" status="MANUAL">
<layer name="Target" rank="1"><label start="30" end="40" name="Target"/></layer></annotationSet>
</sentence></subCorpus></lexUnit>""",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
