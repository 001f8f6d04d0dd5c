-- Fills an empty project from one of format version 2, attached as `old`. Triggers make the sums.
INSERT INTO settings SELECT key, value FROM old.settings;
INSERT INTO pairs SELECT *, NULL FROM old.pairs;
INSERT INTO places SELECT * FROM old.places;
INSERT INTO search SELECT * FROM old.search;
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
