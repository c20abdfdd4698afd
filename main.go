// Command hp plays, explains, tests and measures the hit-point rules of tabletop games.
package main

import (
	"os"

	"hp/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
