package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hp/check"
	"hp/internal/game"
	"hp/internal/render"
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
	if game.Exists(s.path) && !party.IsRoster(s.path) {
		s.store, err = game.Hold(s.path)
	}
	return err
}

// startSaving picks up the history of the party file, or makes a party file of a roster.
func (s *session) startSaving() error {
	if party.IsRoster(s.path) {
		path := strings.TrimSuffix(s.path, filepath.Ext(s.path)) + ".yaml"
		if game.Exists(path) {
			return fmt.Errorf("a roster is never overwritten, and %s is there already: type `hp play %[1]s`", path)
		} else if !s.confirm(fmt.Sprintf("A roster is never overwritten. Play in a new party file, %s?", path)) {
			return lang.Place{}.Mistake("play cannot be saved in a roster such as %s", s.path).
				Hinting("answer yes to make %s of it, or explore it with `hp repl --party %s`", path, s.path)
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
		if store, err = game.Hold(s.path); err != nil {
			return err
		}
		defer store.Release()
		store.Expect(s.game.File)
	}
	next, err := store.Prepare(s.game, s.table, s.now.scene)
	if game.NeedsNewFile(err) {
		s.report(err)
		return s.saveAs(game.FreeName(filepath.Dir(s.path), s.path))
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
	s.path, s.game.Party, s.game.File, s.lastSaved, s.mustSave = path, path, store.File, s.now, false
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
	path := fileName(argument)
	switch {
	case s.Setup.Fresh:
		return errors.New("play that began with --fresh cannot be saved, since that would wipe out the party's wounds")
	case path == "" && (s.path == "" || party.IsRoster(s.path)):
		return errors.New("there is no party file to save into, since a roster is never overwritten or none was given: type `save FILE.yaml`")
	case strings.EqualFold(filepath.Ext(path), ".hp"):
		return fmt.Errorf("%s would be a script: type `save rules %[1]s` for the declarations, or give a name that ends in .yaml", path)
	case path != "" && (party.IsRoster(path) || !sameFile(path, s.path)):
		if !party.IsRoster(path) && game.Exists(path) && !s.confirm(path+" is there already. Replace it?") {
			return fmt.Errorf("%s is there already, and is left as it is", path)
		}
		return s.saveAs(path)
	case !s.unsaved() && game.Exists(s.path):
		s.note("Nothing has changed since %s was read or saved.", s.path)
		return nil
	}
	before := s.path
	err := s.saveInPlace()
	if err == nil && s.path == before {
		s.note("Saved in %s.", s.path)
	}
	return err
}

func fileName(argument string) string { return strings.Trim(strings.TrimSpace(argument), `"“”`) }

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// saveRules moves the declarations that were typed to the end of a script, and makes sure that the party uses it.
func (s *session) saveRules(path string) error {
	switch {
	case !strings.EqualFold(filepath.Ext(path), ".hp"):
		return errors.New("save rules needs the name of a script, as in `save rules house.hp`")
	case len(s.game.Declarations) == 0:
		return errors.New("no declarations have been typed, so there are no rules to save")
	}
	inUse := slices.ContainsFunc(s.game.Rules.Scripts, func(script *check.Script) bool { return script.Standard == "" && sameFile(script.Source.Name, path) })
	old, err := os.ReadFile(path)
	if existed := err == nil; existed && !inUse && !s.confirm(path+" is not part of these rules. Add to it, and use all of it?") {
		return fmt.Errorf("%s is not part of these rules, and is left as it is", path)
	} else if !existed && game.Exists(path) {
		return &game.FileError{Verb: "read", Name: path, Err: err}
	}
	text, err := s.withDeclarations(path, old)
	if err == nil {
		err = game.WriteFile(game.Resolve(path), text)
	}
	if err != nil {
		return &game.FileError{Verb: "write", Name: path, Err: err}
	}
	next := *s.game
	if next.Declarations = nil; !inUse {
		next.Extra = append(slices.Clone(next.Extra), path)
	}
	rules, err := next.Check(nil)
	if err != nil {
		if old == nil {
			return cmp.Or(os.Remove(path), err)
		}
		return cmp.Or(game.WriteFile(game.Resolve(path), old), err)
	}
	count := len(s.game.Declarations)
	s.game.Extra = next.Extra
	if err := s.moveTo(context.Background(), moment{scene: s.now.scene}, rules); err != nil {
		return err
	}
	wasInFile := len(s.lastSaved.declarations) > 0
	s.now, s.mustSave = s.snapshot(), true
	s.forgetDeclarations()
	s.note("%s now has the %s that you typed.", path, render.Count(count, "declaration"))
	if !s.Saving && wasInFile { // The party file must not declare them too.
		return s.saveInPlace()
	}
	return s.autosave()
}

// withDeclarations returns a script with those that were typed at its end, in the script's own encoding and line ends.
func (s *session) withDeclarations(path string, old []byte) ([]byte, error) {
	source, err := lang.Decode(path, old)
	if err != nil {
		return nil, err
	}
	text := strings.Join(s.game.Declarations, "\n") + "\n"
	file, _ := lang.Parse(lang.NewSource(path, text))
	for _, item := range slices.Backward(file.Items) {
		if use, ok := item.(*lang.Use); ok && use.Path != nil {
			used := game.RelativeTo(path, check.Beside(filepath.ToSlash(s.path), use.Path.Runs[0]))
			text = text[:use.Path.Start] + `"` + used + `"` + text[use.Path.End:]
		}
	}
	if laidOut, err := lang.Format(lang.NewSource(path, text)); err == nil {
		text = laidOut
	}
	if strings.TrimSpace(source.Text) != "" {
		text = map[bool]string{false: "\n"}[strings.HasSuffix(source.Text, "\n")] + "\n" + text
	}
	if strings.Contains(source.Text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return lang.EncodeLike(old, source.Text+text), nil
}

// forgetDeclarations takes them out of the history, since they are a file's now and undo cannot take them back.
func (s *session) forgetDeclarations() {
	for _, step := range s.steps {
		step.Before.Declarations, step.After.Declarations = nil, nil
	}
	s.written, s.unwritten = rewrite, nil
}

// followHandEdit reads the party file again if it has been changed by hand, and no play would be lost by that.
func (s *session) followHandEdit(ctx context.Context) error {
	if s.game.File == nil || s.unsaved() || !game.Edited(s.path, s.game.File.Bytes()) {
		return nil
	}
	setup, before := s.game.Setup, s.now
	setup.Seed, setup.Seeded = *before.scene.Dice, false
	g, err := setup.Open()
	if err == nil {
		err = s.sitDown(ctx, g)
	}
	if err != nil {
		s.report(err)
		return lang.Place{}.Mistake("%s was changed by hand and now has a mistake, so that command was not run", s.path).
			Hinting("Mend the file and type it again, or type `save OTHER.yaml` to go on from here without that change.")
	}
	if s.warn(g.Warnings); s.store != nil {
		s.store.Expect(g.File)
	}
	if changeBetween(before, s.now) == nil || len(s.steps) == 0 {
		s.note("%s was changed by hand, and has been read again.", s.path)
	} else {
		s.forget()
		s.note("%s was changed by hand, and has been read again. Undo starts from here.", s.path)
	}
	return s.autosave()
}

func (s *session) reload(ctx context.Context, _ string) error {
	rules, err := s.game.Check(s.game.Declarations)
	if err != nil {
		return err
	}
	return s.command(ctx, "reload", func() error {
		if err := s.moveTo(ctx, s.now, rules); err != nil {
			return err
		}
		s.warn(rules.Warnings)
		s.note("The rules have been read again.")
		s.tellMoved()
		return nil
	})
}

// rescue is the last chance for play that should have been saved and could not be. It reports whether all is in the party file.
func (s *session) rescue() bool {
	if !s.Saving || !s.unsaved() || s.saveInPlace() == nil {
		return true
	}
	home, _ := os.UserHomeDir() // With none, that try fails like any other.
	for _, folder := range []string{filepath.Dir(s.path), home, os.TempDir()} {
		if s.saveAs(game.FreeName(folder, s.path)) == nil {
			return false
		}
	}
	s.note("The play cannot be saved anywhere. These commands lead up to it:")
	s.showLog(context.Background(), "")
	return false
}
