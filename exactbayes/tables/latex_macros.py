"""The LaTeX macros and environments that tables use."""

from .cells import THIN_SPACE


def _each(names: str, arguments: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), arguments)


# Macros by what they print, each with its arguments in pylatexenc's notation.
NOTHING = {
    **_each("hline hdashline centering raggedright raggedleft arraybackslash strut hfill", ""),
    **_each("bf it em rm sf tt sc bfseries itshape mdseries upshape normalfont boldmath", ""),
    **_each("tiny scriptsize footnotesize small normalsize large Large ttfamily rmfamily", ""),
    **_each("displaystyle textstyle scriptstyle left right big Big bigl bigr ! / - relax", ""),
    **_each("endhead endfirsthead endfoot endlastfoot morecmidrules protect xspace", ""),
    **_each("noindent nopagebreak newpage pagebreak unskip ignorespaces hfil", ""),
    **_each("toprule midrule bottomrule addlinespace footnotemark bigstrut", "["),
    **_each("phantom hphantom vphantom label tnote cline cdashline hhline noalign Xhline", "{"),
    **_each("cellcolor rowcolor color arrayrulecolor footnote tablefootnote cmidrule", "[{"),
    **_each("hspace vspace", "*{"),
    **_each("cite citep citet caption", "*[[{"),
    **_each("setlength fontsize", "{{"),
    "rule": "[{{",
    "specialrule": "{{{",
}
LAST_ARGUMENT = {
    **_each("textbf textit textrm textsf texttt textsc textup textnormal emph underline", "{"),
    **_each("mathbf mathit mathrm mathsf mathtt boldsymbol bm pmb operatorname uline", "{"),
    **_each("text mbox hbox fbox boxed ensuremath llap rlap hl", "{"),
    **_each("num tablenum numprint makecell thead shortstack", "[{"),
    **_each("textcolor colorbox rotatebox", "[{{"),
    **_each("scalebox raisebox href", "{{"),
    "makebox": "[[{",
    "parbox": "[[[{{",
    "resizebox": "*{{{",
    "multicolumn": "{{{",
    "multirow": "[{[{[{",
}
RAISED = _each("textsuperscript sym", "{")
TEMPLATES = {
    **_each("frac tfrac dfrac nicefrac sfrac", "{}/{}"),
    **_each("SI qty", "{}{}"),
    "numrange": "{}–{}",
}
SYMBOLS = {
    **_each(", ; : thinspace", THIN_SPACE),
    **_each("\\ newline linebreak quad qquad enspace par", " "),
    **_each("ldots dots cdots textellipsis", "…"),
    **{"percent": "%", "textless": "<", "textgreater": ">", "lt": "<", "gt": ">", "sim": "~"},
    **{"textminus": "-", "textbar": "|", "mid": "|", "textasciicircum": "^", "textasciitilde": "~"},
    **{name: name for name in ("log", "ln", "exp", "min", "max", "Pr", "inf")},
}
KNOWN = {**NOTHING, **LAST_ARGUMENT, **RAISED, **dict.fromkeys(TEMPLATES, "[{{")}
TABULARS = {
    **_each("tabular array longtable", "[{"),
    **_each("tabular* tabularx tabulary xltabular", "{[{"),
    **_each("tblr longtblr", "[{"),
}
