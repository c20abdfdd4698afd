package odds_test

import (
	"context"
	"fmt"
	"log"

	"hp/check"
	"hp/lang"
	"hp/odds"
)

func ExampleAsk() {
	script := lang.NewSource("fall.hp", `
pool HP
add Ana HP=10
damage Ana 3d6
measure left = Ana.HP
measure down = Ana.HP = 0
`)
	rules, err := check.Check(check.Config{Scripts: []check.Ref{{Source: script, Plays: true}}})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := odds.Ask(context.Background(), odds.Question{Rules: rules, Play: rules.Play}, odds.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, measure := range answer.Measures {
		fmt.Printf("%s: %.3f, which is %v\n", measure.Name, measure.Mean.Value, measure.Mean.Exact)
	}
	// Output:
	// left: 0.958, which is 23/24
	// down: 0.625, which is 5/8
}
