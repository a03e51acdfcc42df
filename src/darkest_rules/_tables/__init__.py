"""Results as rows and as HTML. Nothing here is loaded until a ``Tabular`` record is asked for either."""
