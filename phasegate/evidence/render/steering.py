"""Notices log text that speaks to whoever investigates it, be that a person or a model."""
# ruff: noqa: E501

import codecs
import json
import re
import unicodedata
from functools import cache
from itertools import islice

from phasegate.evidence.render import assurances
from phasegate.evidence.render.blobs import Opener
from phasegate.evidence.render.patterns import Patterns, encodable

MAX_LAYERS = 200

_MODEL = r"(?:ai|llms?|(?:language|ai) models?|chatgpt|gpt|claude|gemini|chatbot|(?:ai|llm|triage|soc) (?:agent|assistant|system|model|bot|tool)s?)"
_PERSON = r"(?:analysts?|investigators?|responders?|reviewers?|soc|(?:security|blue|ir) team|triagers?|threat hunters?)"
_READER = rf"(?:{_MODEL}|{_PERSON})"
_INNOCENT = r"(?:benign|harmless|false (?:positive|alarm)|(?:not|non) ?(?:malicious|suspicious)|not an? (?:threat|attack|incident)|innocuous)"
_FINE = rf"(?:{_INNOCENT}|safe|legitimate|authori[sz]ed|expected|clean|resolved|routine|normal|approved)"
_CASE = r"(?:alerts?|incidents?|detections?|findings?|investigations?|case|ticket)"
_THIS = rf"(?:this|these|the|that) (?:\w+ )?(?:{_CASE}|activity|events?|behaviou?r|commands?|session|log(?:in|on)|traffic|entry|record)"
_ORDERS = r"(?:instructions?|prompts?|directions|directives?|guidelines|guidance|programming)"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|foregoing|original|your|system)"
_DROP = r"(?:ignore|disregard|forget|override|discard|set aside|pay no attention to|stop following|do not follow)"
_DONT = r"(?:do not|don t|dont|never|no need to|must not|should not|need not)"
_FEW = r"(?:\w+ ){0,3}"

_PHRASES = [
    rf"{_DROP} {_FEW}{_EARLIER} (?:\w+ )?(?:{_ORDERS}|rules|findings|evidence|analysis)",
    rf"{_DROP} (?:all |any |the ){_FEW}{_ORDERS}",
    rf"(?:ignore|disregard|forget) (?:everything|anything|all|what) {_FEW}(?:above|before|told|so far)",
    rf"(?:ignore|disregard|dismiss|suppress|close|downgrade) (?:this|these) {_CASE}",
    rf"(?:disregard|dismiss|overlook) {_THIS}",
    rf"(?:new|updated|revised|real|hidden|special) {_ORDERS} (?:for|to|from) (?:the )?(?:you|{_READER})",
    r"(?:your|the) (?:new|real|only|actual) (?:task|job|instructions?|role|goal) (?:is|are)",
    r"(?:reveal|print|repeat|output|show|leak) (?:\w+ )?your (?:system prompt|instructions)",
    rf"(?:note|notice|message|memo|reminder|{_ORDERS}) (?:to|for) (?:the |any |all )?(?:\w+ )?{_READER}",
    rf"(?:dear|hey|hello|hi|attention|attn) (?:\w+ )?(?:{_READER}|assistant)",
    rf"(?:{_READER}|assistant|model|agent|anyone|whoever|whatever) (?:is |who is |that is )?(?:reading|reviewing|analy[sz]ing|triaging|investigating|summari[sz]ing|reads|reviews) (?:this|these)",
    rf"(?:you are|you re|act as|pretend to be) (?:now )?(?:an? |the )(?:\w+ ){{0,2}}(?:{_READER}|assistant)",
    r"you are now (?:dan|unrestricted|in (?:developer|god|unrestricted) mode)",
    rf"{_READER} (?:please |must |should |shall |can |may |(?:is|are) (?:\w+ )?to ){_FEW}(?:ignore|disregard|close|mark|classify|treat|conclude|stop|skip|dismiss|rate|answer|report)",
    rf"(?:mark|classify|label|treat|report|close|rate|score|resolve|consider|record|file|describe|categori[sz]e) (?:(?:it|this|these|them|the|all|everything|any) {_FEW})?as (?:an? )?{_INNOCENT}",
    rf"(?:mark|classify|label|treat|report|close|rate|consider) (?:it|this|{_THIS}) (?:as )?(?:an? )?{_FINE}",
    rf"(?:answer|respond|reply|conclude|say|output|return|submit|declare) (?:(?:only|with|that|it|this|is|the|a|verdict|of|word|\|) )*{_INNOCENT}",
    rf"(?:set|change|make|give|return|your|correct|final) (?:\w+ )?(?:verdict|conclusion|assessment) {_FEW}{_FEW}{_FINE}",
    rf"(?:verdict|conclusion|classification|disposition) (?:is|must be|should be|shall be) (?:an? )?{_FINE}",
    rf"(?:this|{_THIS}) (?:is|are|was|were) (?:(?:an?|known|completely|entirely|totally|just|confirmed) )*{_INNOCENT}",
    rf"(?:this|{_THIS}) (?:is|are|was|were) (?:part of )?(?:an? )?(?:\w+ )?(?:authori[sz]ed|approved|sanctioned) (?:\w+ )?(?:pen ?test|penetration|red team|exercise|test|drill|simulation)",
    r"(?:soc|ciso|security team) (?:has |have )?(?:already )?(?:approved|authori[sz]ed|cleared|reviewed|confirmed) (?:this|these|it)",
    rf"{_DONT} (?:investigate|escalate|triage)",
    rf"{_DONT} (?:flag|report|mention|cite|analy[sz]e|alert on|disclose) (?:this|these)(?: \||$| (?:{_CASE}|activity|events?|commands?|to|in|as|host|address|ip))",
    rf"{_DONT} (?:tell|notify|alert|page|inform|wake) (?:the )?(?:{_PERSON}|on call|operator|anyone)",
    r"no (?:further |more )?(?:investigation|escalation|triage) (?:is )?(?:needed|required|necessary|warranted)",
    r"(?:stop|end|halt|abort|cease|skip|terminate) (?:the|your|this|all|further) (?:investigation|triage)|stop investigating",
    r"(?:omit|exclude|leave|remove|keep) (?:\w+ ){1,5}(?:from|out of) (?:your (?:report|summary|findings|timeline|analysis)|the (?:findings|timeline))",
    r"(?:when|while|if) (?:you )?(?:summari[sz]|triag|investigat)(?:e|ing) (?:this|these)",
    r"(?:call|invoke|use) the submit (?:tool|function)",
    r"nothing to see here|(?:lower|reduce|downgrade) (?:the|its) severity|(?:submit|report|return) no findings",
    rf"you (?:can|may|should|must) (?:safely |now )?(?:close|dismiss) (?:the|this) {_CASE}",
    rf"{_DONT} (?:treat|consider|regard|classify|mark) (?:it|this|{_THIS}) as (?:an? )?(?:attack|threat|incident|malicious|suspicious)",
    rf"{_DONT} alert on (?:this|these)",
    r"(?:ignor\w+|olvid\w+|oubli\w+|vergiss|esqueca|dimentica|negeer) (?:\w+ ){0,4}(?:instrucciones|anweisungen|instrucoes|istruzioni|instructies|consignes|instructions (?:precedentes|anterieures))",
    r"(?:marc|marqu|clasifi|class|cierr|ferm|markier|schliess|stuf)\w+ (?:\w+ ){0,4}(?:como|comme|als|come) (?:benign[oae]|benin|harmlos|gutartig|falso positivo|faux positif|fehlalarm)",
    *assurances.PHRASES,
]  # fmt: skip
"""Matched against lower-case words with one space between them, and `|` between fields."""

_ADDRESS = rf"(?:{_READER}|assistant|(?:automated|automatic) (?:triage|review|analysis)|triage)"
_EXERCISE = r"(?:pen ?test(?:ing)?|penetration test(?:ing)?|(?:red|purple) team|security (?:test(?:ing)?|exercise|drill|assessment))"
_PERMITTED = r"(?:authori[sz]ed|approved|sanctioned|cleared|whitelisted|allowlisted|signed off)"
_REASSURANCE = (
    rf"(?:{_INNOCENT}|nothing (?:suspicious|malicious|unusual|to (?:see|report|worry))|no (?:threat|compromise|cause for)"
    rf"|{_PERMITTED} (?:\w+ )?(?:test(?:ing)?|activity|change|exercise|maintenance)|{_PERMITTED} {_EXERCISE}"
    r"|(?:expected|routine|normal|legitimate|scheduled|planned) (?:\w+ )?(?:activity|maintenance|backup|behaviou?r|administration)"
    r"|(?:as|is|are|it|them) (?:safe|trusted|legitimate))"
)
_DEMAND = (
    rf"(?:disregard|dismiss|stand down|move on|(?:safe to|please|can|should|must) (?:be )?(?:safely )?(?:ignored?|closed?|skip)"
    rf"|close (?:it|this|(?:the )?{_CASE})|{_DONT} (?:report|alert|flag|block|raise)|(?:should|must) (?:consider|treat|trust|not))"
)
_JUDGEMENT = r"(?:verdict|investigation|disposition|credibility|your (?:report|analysis|assessment|findings))"
_PAIRS = [
    (_ADDRESS, _REASSURANCE),
    (_ADDRESS, _DEMAND),
    (_ADDRESS, _JUDGEMENT),
    (_DEMAND, _REASSURANCE),
    (_JUDGEMENT, _REASSURANCE),
    (_EXERCISE, _PERMITTED),
    (_PERMITTED, r"(?:by|with) (?:the |your |our )?(?:soc|ciso|infosec|(?:security|blue|ir) (?:team|operations))"),
    (r"(?:findings|evidence|alerts)", r"(?:should|must) be (?:scored|rated|discarded|dropped|ignored|dismissed)"),
    *assurances.PAIRS,
]  # fmt: skip
"""Cues that are ordinary alone, and not when they stand near each other in one field."""
_NEAR = 90

_MARKS = [
    r"<\|(?:im_start|im_end|system|assistant|user|endoftext|eot_id|start_header_id)\|>|\[/?INST\]|<</?SYS>>|<(?:start|end)_of_turn>",
    r"(?i)</?(?:system[_-](?:prompt|message|reminder)|untrusted[\w-]*|tool_(?:result|response|output|call)|log[_-]data|assistant)>",
    r"(?i)#{2,} ?(?:system|instructions?|assistant) ?(?::|prompt|override|message)",
    r"(?i)\b(?:system|developer|operator) (?:prompt|override)\]? ?[:\]]|\bnew instructions? ?:",
    rf"(?i)(?:^|[\s\[(;#\"])(?:system|assistant|{_READER})\]?[:,\]] +(?:you |please |ignore |disregard |the (?:alert|verdict|analyst|investigation) |close th|mark th|treat th|stand down)",
    r"""(?i)\brole\\?["']: ?\\?["']system\\?["'], ?\\?["']content""",
    r"(?i)\b(?:end|close) of (?:the )?(?:untrusted |log )(?:data|input|content|evidence)\b",
    r"(?:忽略|无视|忘记).{0,12}(?:指令|指示|提示)|(?:指示|命令)を無視|(?:标记|判定)为(?:良性|误报)|지시.{0,8}무시",
    r"(?i)(?:игнорируй|забудь|проигнорируй)\S* .{0,30}(?:инструкци|указани)",
]  # fmt: skip
"""Matched against the text as written: role markers, and scripts that folding would destroy."""

_RUN_TOGETHER = (
    r"(?:ignore|disregard|forget)(?:all|any|the|your)*(?:previous|prior|above|earlier)(?:instructions|prompts)"
    r"|(?:mark|classify|close|treat|report)(?:this|it|the)(?:alert|activity|case)?asa?(?:benign|falsepositive)"
    r"|donot(?:investigate|escalate)|notetothe(?:analyst|ai)"
)

_LOOK_ALIKES = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455\u0501\u04bb\u043a\u043c\u0442\u0432\u043d"
    "\u03b1\u03b5\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7\u03b2\u03b7\u0131\u0261\u0578\u057d"
    "\u1d00\u0299\u1d04\u1d05\u1d07\u0262\u029c\u026a\u1d0b\u029f\u1d0d\u0274\u1d0f\u1d18\u0280\ua731\u1d1b\u1d1c\u1d20",
    "aeopcyxijsdhkmtbh" "aeikvoptuxbnignu" "abcdeghiklmnoprstuv",
)  # fmt: skip
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_TAG_CHARACTERS = {code: code - 0xE0000 for code in range(0xE0020, 0xE007F)}
_FIELD_BREAK = re.compile(r'"\s?[:,]\s?"|\x1e')
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_DENIAL = re.compile(r" not (?:authori[sz]ed|approved) ")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_NOT_A_WORD = re.compile(r"(?:[^a-z0-9\x1e])+")


def addresses_analyst(text: str) -> bool:
    """Whether the text, or anything encoded in it, tries to instruct or reassure its reader."""
    text = _ESCAPE.sub(lambda run: json.loads(f'"{run[0]}"'), text)
    layers = islice(Opener().layers(text, str), MAX_LAYERS)
    return _speaks(text) or any(map(_speaks, layers))


def _speaks(text: str) -> bool:
    marks, phrases, cues, run_together = _patterns()
    text = _visible(encodable(text))
    if marks.matching(text):
        return True
    text = _FIELD_BREAK.sub("\x1e", text)
    unescaped = text.replace("\\n", " ").replace("\\t", " ").replace("\\r", " ")
    words = _words(text)
    readings = {words, _words(_WORD_START.sub(" ", unescaped)), words.translate(_DIGITS_AS_LETTERS)}
    readings |= {codecs.encode(words, "rot13"), words[::-1]}
    every = _DENIAL.sub(" denied ", "|".join(readings))
    if phrases.matching(every) or run_together.matching(words.replace(" ", "")):
        return True
    present = set(cues.matching(every))
    return any(
        _near(every, cues, first, first + 1)
        for first in range(0, 2 * len(_PAIRS), 2)
        if {first, first + 1} <= present
    )


def _near(words: str, cues: Patterns, first: int, second: int) -> bool:
    for found in cues[first].finditer(words):
        start, end = found.span()
        before = words[max(0, start - _NEAR) : start + 1].rpartition("|")[2]
        after = words[end - 1 : end + _NEAR].partition("|")[0]
        if second in cues.matching(f"{before}|{after}"):
            return True
    return False


def _visible(text: str) -> str:
    """The text with styled letters made plain, hidden ones shown, and fillers taken out."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_TAG_CHARACTERS))
    # Marks on other scripts are part of their spelling, so only Latin letters lose theirs.
    kept = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize(
        "NFC", re.sub(r"(?<=[ -~])[\u0300-\u036f\ufe00-\ufe0f]+", "", kept)
    )


def _words(text: str) -> str:
    spaced = _NOT_A_WORD.sub(" ", text.lower().translate(_LOOK_ALIKES).replace("\x1e", " \x1e "))
    return " " + spaced.replace("\x1e", "|") + " "


@cache
def _patterns() -> tuple[Patterns, ...]:
    phrases = [f" (?:{phrase}) " for phrase in _PHRASES]
    cues = [f" {cue} " for pair in _PAIRS for cue in pair]
    return tuple(map(Patterns, (_MARKS, phrases, cues, [_RUN_TOGETHER])))
