"""Text in any script: languages, spelling, romanisation, and following words through a change."""
