"""What forms and explorers need of a notebook's front end. Nothing here knows of either.

A notebook's metadata has, under `metricslab`: `edition`, a digest of the original text; `place`,
the active cell; `views`, the state of each form and explorer; and `skipped`, predictions.

A cell's metadata has, under `metricslab`: its explorer's settings; `inputs`, what went into its
output; `result_of`, the prediction that covers it; and `original`, a named cell's digest. A code
cell has the tag `raises-exception`, with which Jupyter goes on past an error.

The lab extension relies on four things that Jupyter does not promise: the container that `entry.js`
hands over, a widget renderer's `_manager`, wrapping a context's `save` and `revert`, and its
`_updateContentsModel`. The long tests fail if one changes.
"""

from pathlib import Path

LAB_EXTENSIONS = Path(__file__).resolve().with_name("labextensions")
