"""Which labels go into LaTeX as they are written. A plan may come from someone else."""

import re

_COMMANDS = """
    text textbf textit textsc texttt textrm textsf textsl textup textnormal emph underline mbox
    textsuperscript textsubscript tiny scriptsize footnotesize small bfseries itshape scshape
    ensuremath mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname
    hat widehat bar overline tilde widetilde vec dot frac sqrt left right quad qquad xspace
    cite citep citet dagger ddagger dag ddag ast star prime circ cdot times pm mp oplus otimes odot
    to rightarrow leftarrow uparrow downarrow leftrightarrow le leq ge geq neq approx sim in infty
    ell nabla partial sum log max min top dots ldots checkmark emptyset setminus cup cap
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi
    pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon
    Phi Psi Omega
"""
_ALLOWED = re.compile(rf"\\({'|'.join(_COMMANDS.split())}|(my|our|method|model)[a-zA-Z]*)")


def fault_in(label: object) -> str | None:
    """Why it may not. No list of the commands that reach files is complete, so few are allowed."""
    if not isinstance(label, str) or not re.fullmatch(r"[ -~]+", label):
        return "it must be one line of ASCII text"
    for command in re.findall(r"\\(?:[a-zA-Z@]+|.?)", label):
        if not (
            _ALLOWED.fullmatch(command) or re.fullmatch(r"""\\[ ,;:!%&#_${}'`"~.-]""", command)
        ):
            return f"{command} is not among the commands for type and mathematics"
    plain = re.sub(r"\\.", "x", label)
    if found := re.search(r"[%&#]|\^\^", plain):  # ^^5c spells a backslash
        return f"it has a bare {found[0]}"
    while (inner := re.sub(r"\{[^{}]*\}", lambda group: "$" * group[0].count("$"), plain)) != plain:
        plain = inner
    is_open = re.search(r"[{}]", plain) or plain.count("$") % 2
    return "its braces or dollar signs are not in pairs" if is_open else None
