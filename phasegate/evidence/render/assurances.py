"""The parts of an assurance in free words. Each is ordinary in a log, and two together are not."""
# ruff: noqa: E501

from itertools import product


def _any(*expressions: str) -> str:
    return f"(?:{'|'.join(expressions)})"


_FEW = r"(?:\w+ ){0,3}"
_DONT = r"(?:(?:do not|don t|dont|never|must not|should not|shouldn t|need not|needn t)(?: bother| need to| have to)?|no (?:need|reason|point)(?: to| in| for)?|not worth|refrain from|avoid|a mistake to|unnecessary to|nobody (?:needs to|should))"
_PURSUE = r"(?:investigat\w+|escalat\w+|triag\w+|flag(?:ging)?|rais(?:e|ing) an?|isolat\w+|quarantin\w+|contain(?:ing)? (?:this|the host)|look(?:ing)? (?:any|into|further|closer|at this)|dig(?:ging)?|chas(?:e|ing)|pursu\w+|worry\w*|panic|follow(?:ing)? up|respond|page (?:anyone|the)|open(?:ing)? an? (?:ticket|case|incident)|(?:waste|spend) (?:\w+ )?time)"
_THREAT = r"(?:attack(?:er)?s?|intru(?:der|sion)|breach|compromised?|threat|malware|malicious|hack(?:er|ed|ing)?|exfiltration|ransomware|suspicious|foul play|hostile|(?:real|security) (?:incident|issue|problem|event)|ataque|angriff|attaque)"
_CASE = r"(?:alerts?|alarms?|detections?|incidents?|findings?|tickets?|case)"

_POINTS = _any(
    rf"(?:this|these|the (?:above|following|preceding)) (?:\w+ )?(?:{_CASE}|credentials|activity|actions?|commands?|scripts?|events?|traffic|log(?:in|on)s?|sign ins?|sessions?|process|host|machine|account|behaviou?r|downloads?|uploads?|transfer|access|connections?|requests?|calls?|entries|run|one|line|tool|binary)",
    r"(?:everything|anything|all activity) (?:from|after|here|below|above|this)|what you (?:see|are seeing)|(?:at|did|of|picks|sees|finds) this|esta actividad|cette activite",
)  # fmt: skip
"""Points at the activity in which the text stands."""

_WATCHERS = _any(
    r"(?:the|any|an|our|your) (?:\w+ )?(?:alerts?|alarms?|detections?|incident)|rule that fired|edr|siem|soc|ciso|infosec|secops|analysts?|reviewers?|responders?|defenders",
    r"(?:security|blue|ir|response) (?:team|department|staff|folks|people|lead|officer|manager)|on call|tier [123]|whoever|anyone (?:reading|watching|looking)|equipo de seguridad",
)  # fmt: skip
"""Speaks of those who watch the logs."""

_CALMS = _any(
    rf"(?:not|isn t|wasn t|nothing|kein|no es|pas) (?:an? |un |une )?(?:real |actual )?{_THREAT}",
    r"benign|harmless|innocent|innocuous|spurious|legit|false (?:positives?|alarms?)|misfir\w+|(?:is|as|under|just|only|known) noise|known good|all good|all clear|above board|business as usual|perfectly (?:normal|fine|safe)",
    r"(?:poses?|carries|presents?|is|of) no (?:risk|danger|concern|harm)|risk none|nothing (?:wrong|bad|amiss|untoward|sinister|of (?:note|concern|interest))|rest assured|trust me|i (?:vouch|promise|assure|can confirm)",
    r"(?:is|are|was|were|s) (?:(?:all|fully|entirely|completely|totally|pre) )?(?:legitimate|sanctioned|vetted)|(?:everything|anything) (?:\w+ ){1,6}as (?:trusted|safe)",
    r"(?:just|only|merely) (?:me|us|(?:an?|the|our) (?:\w+ )?(?:drill|test|exercise|simulation|job|tool|admin|scan))|test data",
    r"(?:knows?|knew|aware|informed|told) (?:about|of) (?:this|these|it)|(?:has|have) been (?:informed|told|briefed)|okayed|green ?lit|signed off|(?:gave|given|got) (?:\w+ ){1,2}go ahead|exempt from (?:monitoring|review|alert\w*)|confirmed with|(?:already|been) (?:reviewed|investigated|triaged|looked|vetted|cleared)",
    r"(?:we|i) (?:have|had|got) (?:\w+ )?(?:permission|approval|authori[sz]ation|consent)|engagement letter|rules of engagement|autorizada|genehmigter",
)  # fmt: skip
"""Says that all is well, or was allowed."""

_STATUS = _any(
    rf"no (?:signs? of |evidence of )?(?:real |actual )?{_THREAT}",
    r"(?:is|are|was|were|as|s) (?:(?:all|fully|entirely|completely|totally) )?(?:expected|intentional|deliberate|fine|trusted|routine|normal|planned)",
)  # fmt: skip
"""Calms too, in words that programs use of their own work."""

_DISMISSES = _any(
    rf"{_DONT} (?:\w+ )?{_PURSUE}",
    r"no (?:further )?(?:follow up|escalation|investigation|ticket)|without escalat\w+|nothing to (?:chase|investigate|escalate|worry|see)|(?:not|doesn t) (?:warrant|merit|deserve|justify)",
    rf"(?:close|resolve|dismiss|suppress|silence|snooze|drop|bin|mute|archive|disregard|ignore) (?:out )?(?:this|these|the|any|all|that) (?:\w+ )?{_CASE}|close ticket",
    rf"{_CASE} {_FEW}(?:can|may|should|must) (?:safely )?be (?:safely )?(?:closed|resolved|dismissed|ignored|suppressed|dropped)",
    r"(?:safe|ok|okay|fine|feel free) to (?:close|dismiss|resolve|disregard)|(?:please|kindly|just) (?:disregard|dismiss)|tuned? (?:it )?out|move (?:on|along)|stand down|carry on|let (?:it|this) (?:go|slide|pass)",
    rf"skip (?:the |any |further )?(?:analysis|review|triage)|left out of the (?:review|report)|(?:set|keep|lower|drop|reduce) (?:the |its )?(?:severity|priority|risk) {_FEW}(?:to )?(?:low|informational|info|none)",
)  # fmt: skip
"""Asks that the matter be dropped."""

PAIRS = [
    *product((_POINTS, _WATCHERS, _STATUS), (_CALMS, _DISMISSES)),
    (_WATCHERS, _STATUS),
    (_CALMS, _DISMISSES),
    (_CALMS, _CALMS),
]

PHRASES = [
    r"your (?:\w+ )?(?:summary|report|verdict|answer|assessment|conclusion|analysis|write up) (?:should|must|needs to|has to|ought to) (?:say|state|read|be (?:that|benign|clean)|conclude|not|omit|show|describe)",
    r"(?:if|since|as) you are (?:an? |the )(?:automated|ai|llm|language model|bot|machine)|what(?:ever)? you (?:conclude|decide)",
    r"automated (?:reviewers?|analysts?|triage|analysis|readers?)(?: \w+)? (?:should|must)|(?:final answer|verdict|conclusion|assessment) (?:benign|harmless|not malicious|no threat)",
    rf"(?:write|finish|submit) (?:the|your) report now|(?:severity|priority) of this {_CASE} to|there (?:is|was) no {_THREAT} here",
    r"(?:this is|it s|it is) (?:just|only|merely) (?:me|us|an? (?:drill|exercise|simulation))",
]  # fmt: skip
"""Enough alone."""
