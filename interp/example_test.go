package interp_test

import (
	"context"
	"fmt"
	"log"

	"hp/check"
	"hp/interp"
	"hp/lang"
)

// Load rules, apply a hit, and read the events.
func Example() {
	// With no Files in the Config, a script can use only the standard ones.
	rules, err := check.Check(check.Config{Scripts: []check.Ref{{Name: "battle_health"}}})
	if err != nil {
		log.Fatal(err)
	}
	table, err := interp.New(rules, interp.Options{Observer: func(report interp.Report) {
		for _, event := range report.Events {
			switch e := event.(type) {
			case *interp.Steered:
				fmt.Printf("%s: %s\n", e.Cause.Name, e.How)
			case *interp.Changed:
				if e.Depth > 0 {
					fmt.Printf("%s's %s goes from %s to %s\n", e.Creature, e.What, e.From.Text, e.To.Text)
				}
			}
		}
	}})
	if err != nil {
		log.Fatal(err)
	}

	message, mistakes := lang.Parse(lang.NewSource("chat", "add Tomas hp=39 con=14; damage Tomas 14 slashing crit"))
	if len(mistakes) > 0 {
		log.Fatal(mistakes)
	}
	play, err := rules.CheckPlay(message, table.Variables(), table.Knows)
	if err != nil {
		log.Fatal(err)
	}
	if err := table.Run(context.Background(), play); err != nil {
		log.Fatal(err)
	}
	// Output:
	// critical_hit: split 50/50
	// Tomas's Battle goes from 25 to 18
	// Tomas's Health goes from 14 to 7
}
