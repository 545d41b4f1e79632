"""From a page whose blocks have run to its prose, formulas, figures and exercises."""
