"""An occurrence's lines in the other translations of the project's set."""

from dataclasses import dataclass

from wordweft.analysis.concordance import Occurrence
from wordweft.sets.beside import sentence_of
from wordweft.sets.occurrences import source_words
from wordweft_app.features.concordance.context import Context, WordRole
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.translations import MemberView
from wordweft_app.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class OtherLines:
    workspace: Workspace
    wanted: bool

    @property
    def count(self) -> int:
        shown = self.wanted and preferences().other_translations and not self.workspace.blind
        return len(self.workspace.translations.members) if shown else 0

    def names(self, occurrence: Occurrence) -> list[tuple[str, bool]]:
        """Each with whether there is a note to read."""
        return [(view.name, bool(view.note)) for view in self._views(occurrence)]

    def contexts(self, occurrence: Occurrence, points: float, *, in_latin: bool) -> list[Context]:
        """Each is centred on the words that are linked to the occurrence's source words."""
        contexts = []
        for view in self._views(occurrence):
            found = view.found
            sentence = sentence_of(found.words if found and found.words else view.note.split())
            partners = sorted(found.partners(source_words(occurrence))) if found else []
            roles = dict.fromkeys(partners, WordRole.PARTNER)
            middle = next(iter(partners), len(sentence) // 2)
            contexts.append(Context(sentence, roles, middle, points, in_latin=in_latin))
        return contexts

    def texts(self, occurrence: Occurrence) -> list[str]:
        """For a tooltip and a screen reader."""
        texts, sources = [], source_words(occurrence)
        for view in self._views(occurrence):
            found = view.found
            linked = found.rendering(sources) or "no link" if found and found.known else ""
            texts.append(f"{view.name}: {'. '.join(filter(None, (linked, view.note)))}"[:600])
        return texts

    def _views(self, occurrence: Occurrence) -> list[MemberView]:
        return self.workspace.translations.beside(occurrence.pair) if self.count else []
