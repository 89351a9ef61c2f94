package main

import "github.com/paraphrased/paraphrased/internal/server/desk"

func (r *reloader) openStore() (err error) {
	if r.flags.Store == "" {
		return nil
	}
	if r.flags.Exercises == "" {
		r.log.Warn().Msg("only answers to named exercises are stored, and there is no --exercises")
	}
	r.desk, err = desk.Open(desk.Config{Address: r.flags.Store, Retain: r.flags.Retain, OnChange: func(err error) {
		if err != nil {
			r.log.Error().Err(err).Msg("the store failed; answers are assessed but not recorded")
		} else {
			r.log.Info().Msg("the store works again")
		}
	}})
	return err
}

func (r *reloader) closeStore() {
	if r.desk == nil {
		return
	}
	if err := r.desk.Close(); err != nil {
		r.log.Error().Err(err).Msg("the last answers could not be recorded")
	}
}
