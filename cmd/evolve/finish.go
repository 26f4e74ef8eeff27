package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/setup"
)

func finishFlag() cli.Flag {
	flag := textFlag("finish", "the closing score's `KIND`: exact, sample, or auto for exact unless that takes long"+
		" (default: the config's, or auto)")
	flag.Validator = func(kind string) error {
		known := []configs.Finish{configs.Exact, configs.Sampled, configs.Auto}
		if !slices.Contains(known, configs.Finish(strings.ToLower(kind))) {
			return errors.New("it must be exact, sample or auto")
		}
		return nil
	}
	return flag
}

func finish(cmd *cli.Command) configs.Finish {
	return configs.Finish(strings.ToLower(cmd.String("finish")))
}

func applyFinish(cmd *cli.Command, rules *setup.Rules) {
	if cmd.IsSet("finish") {
		rules.Config.Fitness.Finish = finish(cmd)
	}
}
