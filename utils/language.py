"""The language of labels and messages: Chinese, unless BOOK_LANG says "en"."""

import os


def current_language() -> str:
    """Return "zh" or "en". Regional forms such as "zh_CN" and "en-GB" count."""
    setting = os.environ.get("BOOK_LANG", "").strip() or "zh"
    language = setting[:2].lower()
    if language not in ("zh", "en"):
        raise ValueError(f"BOOK_LANG must be zh or en, not {setting!r}")
    return language


def t(chinese: str, english: str) -> str:
    """Choose the text for the current language."""
    return chinese if current_language() == "zh" else english
