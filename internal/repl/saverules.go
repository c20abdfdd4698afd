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
	"hp/lang"
)

// saveRules moves the declarations that were typed to the end of a script, and makes sure that the party uses it.
func (s *session) saveRules(path string) error {
	switch {
	case !game.IsScript(path):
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
		err = game.WriteFile(path, text)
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
		return cmp.Or(game.WriteFile(path, old), err)
	}
	count := len(s.game.Declarations)
	s.game.Extra = next.Extra
	if err := s.moveTo(context.Background(), moment{scene: s.now.scene}, rules); err != nil {
		return err
	}
	wasInFile := len(s.lastSaved.declarations) > 0
	s.now, s.mustSave = s.snapshot(), true
	s.forgetDeclarations()
	s.note("%s now has the %s that you typed.", path, lang.Plural(count, "declaration"))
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
			used := game.RelativeTo(path, check.Beside(filepath.ToSlash(s.game.Party), use.Path.Runs[0]))
			text = text[:use.Path.Start] + `"` + used + `"` + text[use.Path.End:]
		}
	}
	if laidOut, err := lang.Format(lang.NewSource(path, text)); err == nil {
		text = laidOut
	}
	if strings.TrimSpace(source.Text) != "" {
		if text = "\n" + text; !strings.HasSuffix(source.Text, "\n") {
			text = "\n" + text
		}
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
