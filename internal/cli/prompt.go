package cli

import (
	"errors"

	"github.com/spf13/pflag"

	"hp/internal/repl"
)

func replCommand(flags *pflag.FlagSet) func(*invocation) error {
	scripts := scriptFlag(flags)
	return func(in *invocation) error {
		if err := in.gatherScripts(scripts); err != nil {
			return err
		}
		return in.prompt(false)
	}
}

func playCommand(*pflag.FlagSet) func(*invocation) error {
	return func(in *invocation) error {
		if len(in.args) == 1 && in.Party == "" {
			in.Party, in.args = in.args[0], nil
		}
		switch {
		case in.Party == "" || len(in.args) > 0:
			return usagef("play takes one party file, as in `hp play party.yaml`; `hp init` writes one")
		case isScriptFile(in.Party):
			return usagef("%s is a script and not a party file: type `hp run %[1]s`, or name it under rules: in a party file", in.Party)
		case in.Fresh:
			return usagef("--fresh cannot be saved, since that would wipe out the party's wounds: use it with hp repl")
		}
		return in.prompt(true)
	}
}

func (in *invocation) prompt(saving bool) error {
	err := repl.Run(repl.Config{
		Setup: in.Setup, Saving: saving, In: in.stdin, Out: in.stdout, Err: in.stderr,
		Style: in.style, ErrStyle: in.errStyle, Tell: in.observer(false), JSON: in.json,
	})
	if errors.Is(err, repl.ErrFailed) {
		return errReported
	}
	return err
}
