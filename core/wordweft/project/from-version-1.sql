-- Fills an empty project from one of format version 1, attached as `old`. Triggers make the sums.
INSERT INTO settings SELECT key, value FROM old.settings;
INSERT INTO pairs
SELECT id, revision, parents, label, paragraph, source, target, source_spans, target_spans, NULL
FROM old.pairs;
INSERT INTO places (pair, position) SELECT id, position FROM old.pairs;
INSERT INTO search SELECT id, indexed_text(source, target, coalesce(label, '')) FROM old.pairs;
INSERT INTO tags SELECT * FROM old.tags;
INSERT INTO layers
SELECT id, position, name, deleted, 0, gold, base, aligner, settings, model_revision, threshold,
    seconds, teacher, generation, NULL, NULL, NULL
FROM old.layers;
INSERT INTO heads SELECT * FROM old.heads;
INSERT INTO lessons SELECT * FROM old.lessons;
INSERT INTO work SELECT *, NULL FROM old.work;
INSERT INTO results SELECT * FROM old.results;
INSERT INTO heatmaps SELECT * FROM old.heatmaps;
INSERT INTO gestures SELECT * FROM old.gestures;
