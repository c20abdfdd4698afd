package repl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hp/check"
	"hp/internal/game"
	"hp/lang"
	"hp/party"
)

func (s *session) release() {
	if s.store != nil {
		s.store.Release()
		s.store = nil
	}
}

// holdParty locks the party file before it is read. A roster is never written, and needs no lock.
func (s *session) holdParty() (err error) {
	if path := s.Setup.Party; game.Exists(path) && !party.IsRoster(path) {
		s.store, err = game.Hold(path)
	}
	return err
}

// startSaving picks up the history of the party file, or makes a party file of a roster.
func (s *session) startSaving() error {
	if party.IsRoster(s.game.Party) {
		path := strings.TrimSuffix(s.game.Party, filepath.Ext(s.game.Party)) + ".yaml"
		if game.Exists(path) {
			return fmt.Errorf("a roster is never overwritten, and %s is there already: type `hp play %[1]s`", path)
		} else if !s.confirm(fmt.Sprintf("A roster is never overwritten. Play in a new party file, %s?", path)) {
			return lang.Place{}.Mistake("play cannot be saved in a roster such as %s", s.game.Party).
				Hinting("to make %s of it, type yes as the first line; or explore it with `hp repl --party %s`", path, s.game.Party)
		}
		return s.saveAs(path)
	}
	s.store.Expect(s.game.File)
	asSaved := *s.now.scene
	asSaved.Dice = s.game.Scene.Dice // Not those of --seed.
	if problem := s.readHistory(s.store.HistoryPath(), &asSaved); problem != "" {
		s.note("The undo history %s, so it starts afresh. The play itself is whole.", problem)
	}
	for _, step := range s.steps {
		s.console.remember(step.Command)
	}
	return s.autosave()
}

// autosave saves after a command, if every command is saved. If it fails the play goes on, and the next command tries again.
func (s *session) autosave() error {
	if !s.Saving || !s.unsaved() {
		return nil
	}
	err := s.saveInPlace()
	if err != nil {
		return lang.Place{}.Mistake("%v", err).
			Hinting("The file is as it was, and the play is not lost. Mend that and type `save`, or type `save OTHER.yaml` to go on somewhere else.")
	}
	return nil
}

// saveInPlace writes the play into the party file, or beside it if the file cannot take it.
func (s *session) saveInPlace() (err error) {
	store := s.store
	if store == nil {
		if store, err = game.Hold(s.game.Party); err != nil {
			return err
		}
		defer store.Release()
		store.Expect(s.game.File)
	}
	next, err := store.Prepare(s.game, s.table, s.now.scene)
	if game.NeedsNewFile(err) {
		s.report(err)
		return s.saveAs(game.FreeName(filepath.Dir(s.game.Party), s.game.Party))
	} else if err != nil {
		return err
	}
	var historyErr error
	if s.Saving {
		historyErr = s.writeHistory()
	}
	if err := store.Commit(next); err != nil {
		return err
	}
	if s.game.File, s.lastSaved, s.mustSave = next, s.now, false; historyErr != nil {
		s.note("The play is saved, but its undo history is not: %s.", check.Reason(historyErr))
	}
	return nil
}

// saveAs writes the play to another file, which is the party file from then on.
func (s *session) saveAs(path string) error {
	store, err := s.game.SaveAs(path, s.table, s.now.scene)
	if err != nil {
		return err
	}
	s.release()
	s.game.Party, s.game.File, s.lastSaved, s.mustSave = path, store.File, s.now, false
	if s.note("The play is saved in %s, which is the party file from here on.", path); !s.Saving {
		store.Release()
		return nil
	}
	s.store, s.written, s.unwritten = store, rewrite, nil
	s.writeHistory() // If this fails, so will the next save, which says so.
	return nil
}

func (s *session) save(_ context.Context, argument string) error {
	if rest, ok := strings.CutPrefix(argument+" ", "rules "); ok {
		return s.saveRules(fileName(rest))
	}
	if err := s.savePlay(fileName(argument)); err != nil {
		return err
	}
	if reliance := s.game.Reliance(s.game.File); reliance != "" {
		s.note("%s", reliance)
	}
	return nil
}

func (s *session) savePlay(path string) error {
	switch {
	case s.Setup.Fresh:
		return errors.New("play that began with --fresh cannot be saved, since that would wipe out the party's wounds")
	case path == "" && (s.game.Party == "" || party.IsRoster(s.game.Party)):
		return errors.New("there is no party file to save into, since a roster is never overwritten or none was given: type `save FILE.yaml`")
	case game.IsScript(path):
		return fmt.Errorf("%s would be a script: type `save rules %[1]s` for the declarations, or give a name that ends in .yaml", path)
	case path != "" && (party.IsRoster(path) || !sameFile(path, s.game.Party)):
		if !party.IsRoster(path) && game.Exists(path) && !s.confirm(path+" is there already. Replace it?") {
			return fmt.Errorf("%s is there already, and is left as it is", path)
		}
		return s.saveAs(path)
	case !s.unsaved() && game.Exists(s.game.Party):
		s.note("Nothing has changed since %s was read or saved.", s.game.Party)
		return nil
	}
	before := s.game.Party
	err := s.saveInPlace()
	if err == nil && s.game.Party == before {
		s.note("Saved in %s.", s.game.Party)
	}
	return err
}

func fileName(argument string) string { return strings.Trim(strings.TrimSpace(argument), `"“”`) }

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// rescue is the last chance for play that should have been saved and could not be. It reports whether all is in the party file.
func (s *session) rescue() bool {
	if !s.Saving || !s.unsaved() || s.saveInPlace() == nil {
		return true
	}
	home, _ := os.UserHomeDir() // With none, that try fails like any other.
	for _, folder := range []string{filepath.Dir(s.game.Party), home, os.TempDir()} {
		if s.saveAs(game.FreeName(folder, s.game.Party)) == nil {
			return false
		}
	}
	s.note("The play cannot be saved anywhere. These commands lead up to it:")
	s.showLog(context.Background(), "")
	return false
}
