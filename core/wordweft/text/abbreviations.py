"""The short forms that both the tokeniser and the sentence splitter must know."""

_ABBREVIATIONS = {
    "English": "Adm Adv Asst Brig Capt Cdr Cmdr Col Cpl Dr Drs Fr Gen Gov Hon Insp Jr Lt Maj "
    "Messrs Mr Mrs Ms Mt Mx Pres Prof Pt Pvt Rep Rev Revd Rs Rt Sgt Shri Smt Sr Sri St Supt "
    "DR MR MRS PROF cf dr etc hon mr mrs prof viz vs",
    "Other European": "Dott Dra Hr Ing Mgr Mlle Mme MM Sig Sra Srta проф",
    "Telugu": "శ్రీ శ్రీమతి మిస్టర్ డా ప్రొ కు చి సౌ లెఫ్ట్ రూ ఉదా",
    "Tamil": "திரு திருமதி செல்வி மிஸ்டர் டாக் பேரா லெப் ரூ",
    "Initials in Telugu": "ఎ బి సి డి ఎఫ్ జి హెచ్ జె కె ఎల్ ఎం ఎమ్ ఎన్ పి ఆర్ ఎస్ టి యు వి వై",
    "Initials in Tamil": "பி சி டி எஃப் ஜி எச் ஜெ ஜே கே எல் எம் என் ஆர் எஸ் வி",
    "Kannada and Malayalam": "ಶ್ರೀ ಶ್ರೀಮತಿ ಡಾ ಪ್ರೊ ರೂ ശ്രീ ശ്രീമതി ഡോ പ്രൊഫ അഡ്വ",
    "Bangla": "ড ডঃ ডা লে মি মো মোসা মোছা প্রফ ব্রি ক্যাপ শ্রী",
    "Odia": "ଡ ଡଃ ଡା ପ୍ର ଲେ ଶ୍ରୀ",
    "Hindi and Marathi": "डॉ डा प्रो प्रा पं श्री श्रीमती सौ कु स्व रु",
}
ABBREVIATIONS = frozenset(word for words in _ABBREVIATIONS.values() for word in words.split())
"""Titles and other short forms. The full stop after one is its own, and ends no sentence."""

SHORT_FORM = (
    r"(?:(?:(?=\p{L})\X{1,2}\.)+(?=\p{L})\X{1,2}|\p{Lu})\."  # e.g., కి.మీ. and an initial
    rf"|(?:(?:{'|'.join(sorted(ABBREVIATIONS))})\.)+"
)
"""A pattern for the `regex` module: an abbreviation, with its full stops."""
