package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/pflag"

	"hp/check"
	"hp/internal/game"
	"hp/internal/render"
	"hp/lang"
	"hp/odds"
	"hp/stdlib"
)

// maxVariants is the most that one comparison or sweep may have.
const maxVariants = 200

type oddsFlags struct {
	*invocation
	scripts      *scriptList
	with, versus []string
	sweep, svg   string
	exact, csv   bool
	trials       int64
}

func oddsCommand(flags *pflag.FlagSet) func(*invocation) error {
	o := &oddsFlags{scripts: scriptFlag(flags)}
	flags.StringArrayVar(&o.with, "with", nil, "compare without and with the house rule in `FILE`; may be repeated")
	flags.StringArrayVar(&o.versus, "versus", nil, "compare with another standard `SYSTEM`; may be repeated")
	flags.StringVar(&o.sweep, "sweep", "", "try each value of an option, as `NAME=5..20` or NAME=a,b,c")
	flags.BoolVar(&o.exact, "exact", false, "refuse rather than sample")
	flags.Int64Var(&o.trials, "trials", 0, "sample `N` trials without trying to be exact")
	flags.StringVar(&o.svg, "svg", "", "draw a chart in `FILE`")
	flags.BoolVar(&o.csv, "csv", false, "give the results as CSV")
	return func(in *invocation) error {
		o.invocation = in
		switch err := in.gatherScripts(o.scripts); {
		case err != nil:
			return err
		case len(in.Scripts) == 0:
			return usagef("odds needs a script, or dice as in `hp odds -e 4d6kh3`")
		case flags.Changed("trials") && (o.trials < 1 || o.exact):
			return usagef("--trials is at least 1, and does not go with --exact")
		case o.csv && in.json:
			return usagef("give --csv or --json, not both")
		case o.sweep != "" && len(o.with)+len(o.versus) > 0:
			return usagef("--sweep does not go with --with or --versus")
		case o.svg != "" && !strings.EqualFold(filepath.Ext(o.svg), ".svg"):
			return usagef("--svg needs the name of a file that ends in .svg, and not %s", o.svg)
		}
		return o.run()
	}
}

// A variant is one set of rules that the question is asked under.
type variant struct {
	name  string
	setup game.Setup
	game  *game.Game
}

func (o *oddsFlags) variants() (variants []variant, err error) {
	base := o.Setup
	base.Fresh = base.Fresh || len(o.versus) > 0
	if o.sweep != "" {
		return o.sweepVariants(base)
	}
	variants = []variant{{setup: base}}
	for _, file := range o.with {
		setup := base
		setup.Scripts = append(slices.Clone(base.Scripts), check.Ref{Name: filepath.ToSlash(file)})
		variants[0].name = "without"
		variants = append(variants, variant{name: "with " + filepath.Base(file), setup: setup})
	}
	for _, system := range o.versus {
		setup := base
		if setup.System = check.StandardName(system); !slices.Contains(stdlib.Systems(), setup.System) {
			return nil, usagef("--versus takes a standard system, and %s is not one of %s", system, lang.List(stdlib.Systems(), "and"))
		}
		variants = append(variants, variant{name: setup.System, setup: setup})
	}
	return variants, nil
}

var sweepRange = regexp.MustCompile(`^(-?\d{1,15})\.\.(-?\d{1,15})( .+)?$`)

func (o *oddsFlags) sweepVariants(base game.Setup) (variants []variant, err error) {
	name, list, _ := strings.Cut(o.sweep, "=")
	var values []string
	for piece := range strings.SplitSeq(list, ",") {
		piece = strings.TrimSpace(piece)
		bounds := sweepRange.FindStringSubmatch(piece)
		if bounds == nil {
			values = append(values, piece)
			continue
		}
		low, _ := strconv.Atoi(bounds[1])
		high, _ := strconv.Atoi(bounds[2])
		for n := low; n <= high && len(values) <= maxVariants; n++ {
			values = append(values, strconv.Itoa(n)+bounds[3])
		}
	}
	if len(values) == 0 || len(values) > maxVariants || slices.Contains(values, "") {
		return nil, usagef("--sweep takes NAME=5..20, from low to high, or NAME=a,b,c, with %d values at most", maxVariants)
	}
	for _, value := range values {
		setup := base
		setup.Options = append(slices.Clone(base.Options), check.Setting{Name: name, Value: value})
		variants = append(variants, variant{name: name + "=" + value, setup: setup})
	}
	return variants, nil
}

// open checks every variant before any is worked out.
func (o *oddsFlags) open(variants []variant) (err error) {
	var warnings lang.Mistakes
	for i := range variants {
		v := &variants[i]
		if v.game, err = v.setup.Open(); err != nil {
			return v.blame(err)
		}
		if dropped := v.game.Rules.DroppedOptions; len(dropped) > 0 {
			o.note("%s has no option %s, so that is dropped there.", v.name, lang.List(dropped, "or"))
		}
		if v.setup.System == "" { // Another system is bound not to know some of the party's keys.
			warnings = append(warnings, v.game.Warnings...)
		}
	}
	o.report(distinct(warnings))
	for _, script := range variants[0].game.Rules.Scripts {
		if len(o.versus) > 0 && slices.Contains(stdlib.Systems(), script.Standard) {
			variants[0].name = script.Standard
		}
	}
	for _, v := range variants[1:] {
		if strings.HasPrefix(v.name, "with ") && len(v.game.Rules.Scripts) == len(variants[0].game.Rules.Scripts) {
			return fmt.Errorf("%s is part of the rules already, so there is nothing to compare: take it out of them first", strings.TrimPrefix(v.name, "with "))
		}
	}
	return nil
}

// blame says which variant an error belongs to.
func (v *variant) blame(err error) error {
	mistakes := render.MistakesIn(err)
	if v.name == "" || v.name == "without" || errors.Is(err, context.Canceled) {
		return err
	}
	mistakes[len(mistakes)-1].Noting(lang.Place{}, "this is in the variant %s", v.name)
	return mistakes
}

func (o *oddsFlags) run() error {
	variants, err := o.variants()
	if err == nil {
		err = o.open(variants)
	}
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	options := odds.Options{Exact: o.exact, Trials: o.trials, Seed: o.Seed}
	var answers []render.Variant
	for _, v := range variants {
		answer, err := o.ask(ctx, v, options)
		if ctx.Err() != nil && answer == nil && len(answers) > 0 {
			break
		} else if err != nil {
			return o.explain(&v, err)
		}
		if answers = append(answers, render.Variant{Name: v.name, Answer: answer}); o.sweep != "" {
			options.Trials = answer.Trials // If one value is too large to be exact, the rest will be.
		}
	}
	switch {
	case o.json:
		o.out.WriteString(render.OddsJSON(answers))
	case o.csv:
		o.out.WriteString(render.OddsCSV(answers))
	default:
		o.out.WriteString(o.style.Odds(answers, o.sweep != ""))
	}
	if o.svg != "" {
		if err := game.WriteFile(o.svg, []byte(render.OddsSVG(o.title(variants[0].game), answers, o.sweep != ""))); err != nil {
			return &game.FileError{Verb: "write", Name: o.svg, Err: err}
		}
	}
	return ctx.Err()
}

func (o *oddsFlags) ask(ctx context.Context, v variant, options odds.Options) (*odds.Answer, error) {
	var bar *progressbar.ProgressBar
	if o.stderrIsTerminal && !o.quiet {
		options.Progress = func(done, total int64) {
			if bar == nil {
				bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(o.stderr), progressbar.OptionSetDescription(render.Safe(v.name)),
					progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
			}
			bar.Set64(done)
		}
	}
	answer, err := odds.Ask(ctx, odds.Question{Rules: v.game.Rules, Play: v.game.Rules.Play, Scene: v.game.Scene, MaxSteps: o.MaxSteps}, options)
	if bar != nil {
		bar.Clear()
	}
	return answer, err
}

// title is the first script's own summary, or else what was asked.
func (o *oddsFlags) title(g *game.Game) string {
	for _, script := range g.Rules.Scripts {
		if len(o.args) > 0 && script.Source.Name == filepath.ToSlash(filepath.Clean(o.args[0])) && script.Summary() != "" {
			summary, _, _ := strings.Cut(script.Summary(), "\n")
			return summary
		}
	}
	return strings.Join(slices.Concat(o.args, o.scripts.texts), ", ")
}

func (o *oddsFlags) explain(v *variant, err error) error {
	if errors.Is(err, odds.ErrTooLarge) {
		return v.blame(lang.Place{}.Mistake("%v", err).Hinting("leave out --exact to sample it, or give --trials N"))
	}
	failed, ok := errors.AsType[*odds.TrialError](err)
	if !ok {
		return v.blame(err)
	}
	o.report(render.MistakesIn(v.blame(failed.Err)))
	if failed.Seeded || failed.Faces != nil {
		o.note("  A trial failed. To see it happen:")
		o.note("    %s", replayLine(v.setup, failed))
	}
	return errReported
}

// replayLine gives the `hp run` that plays a failed trial again.
func replayLine(setup game.Setup, failed *odds.TrialError) string {
	words := []string{"hp", "run"}
	if len(failed.Faces) > 0 {
		words = append(words, "-e", "rolls "+strings.ReplaceAll(strings.Trim(fmt.Sprint(failed.Faces), "[]"), " ", ", "))
	}
	for _, script := range setup.Scripts {
		if script.Source != nil {
			words = append(words, "-e", script.Source.Text)
		} else {
			words = append(words, script.Name)
		}
	}
	flag := func(name, value string) {
		if value != "" {
			words = append(words, name, value)
		}
	}
	flag("--party", setup.Party)
	for _, name := range setup.Rules {
		flag("--rules", name)
	}
	for _, option := range setup.Options {
		flag("--option", option.Name+"="+option.Value)
	}
	if flag("--system", setup.System); setup.Fresh {
		words = append(words, "--fresh")
	}
	if failed.Seeded {
		flag("--seed", strconv.FormatUint(failed.Seed, 10))
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

var shellSafe = regexp.MustCompile(`^[\pL\pN_./=:+-]+$`)

func shellWord(word string) string {
	if shellSafe.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
