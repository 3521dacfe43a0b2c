// The constraints and indexes. The vector indexes name no size, since the encoder decides it.
CREATE CONSTRAINT lexicon_id IF NOT EXISTS FOR (n:Lexicon) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT resource_key IF NOT EXISTS FOR (n:Resource) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT frame_key IF NOT EXISTS FOR (n:Frame) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT fe_key IF NOT EXISTS FOR (n:FE) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT lu_key IF NOT EXISTS FOR (n:LU) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT semtype_key IF NOT EXISTS FOR (n:SemType) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT image_schema_key IF NOT EXISTS FOR (n:ImageSchema) REQUIRE n.key IS UNIQUE;
CREATE INDEX frame_id IF NOT EXISTS FOR (n:Frame) ON n.id;
CREATE INDEX fe_id IF NOT EXISTS FOR (n:FE) ON n.id;
CREATE INDEX lu_id IF NOT EXISTS FOR (n:LU) ON n.id;
CREATE INDEX document_id IF NOT EXISTS FOR (n:Document) ON n.id;
CREATE INDEX sentence_id IF NOT EXISTS FOR (n:Sentence) ON n.id;
CREATE INDEX annotation_id IF NOT EXISTS FOR (n:Annotation) ON n.id;
CREATE INDEX change_id IF NOT EXISTS FOR (n:Change) ON n.id;
CREATE INDEX change_undoes IF NOT EXISTS FOR (n:Change) ON n.undoes;
CREATE INDEX semtype_id IF NOT EXISTS FOR (n:SemType) ON n.id;
CREATE INDEX prediction_id IF NOT EXISTS FOR (n:Prediction) ON n.id;
CREATE INDEX paraphrase_id IF NOT EXISTS FOR (n:Paraphrase) ON n.id;
CREATE INDEX role_mapping_id IF NOT EXISTS FOR (n:RoleMapping) ON n.id;
CREATE INDEX side_condition_id IF NOT EXISTS FOR (n:SideCondition) ON n.id;
CREATE INDEX decision_id IF NOT EXISTS FOR (n:Decision) ON n.id;
CREATE INDEX decision_digest IF NOT EXISTS FOR (n:Decision) ON n.digest;
CREATE INDEX document_key IF NOT EXISTS FOR (n:Document) ON n.key;
CREATE INDEX frame_resource IF NOT EXISTS FOR (n:Frame) ON n.resource;
CREATE INDEX sentence_resource IF NOT EXISTS FOR (n:Sentence) ON n.resource;
CREATE INDEX frame_name IF NOT EXISTS FOR (n:Frame) ON n.name;
CREATE INDEX fe_name IF NOT EXISTS FOR (n:FE) ON n.name;
CREATE INDEX lu_name IF NOT EXISTS FOR (n:LU) ON n.name;
CREATE INDEX lu_lemma IF NOT EXISTS FOR (n:LU) ON n.lemma;
CREATE VECTOR INDEX frame_vectors IF NOT EXISTS FOR (n:Frame) ON n.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};
CREATE VECTOR INDEX lu_vectors IF NOT EXISTS FOR (n:LU) ON n.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};
CREATE FULLTEXT INDEX entries IF NOT EXISTS FOR (n:Frame|FE|LU) ON EACH [n.words, n.definition]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};
