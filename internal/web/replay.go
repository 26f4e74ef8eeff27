package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A battleKey names a battle: a stored warrior, one of its run's opponents and a start.
type battleKey struct {
	pairKey
	start int
}

func (n *numbers) battle() battleKey {
	return battleKey{pairKey{n.get("run"), n.get("warrior"), n.get("opponent")}, int(n.get("start"))}
}

// A battle is a key and what it stands for.
type battle struct {
	Warrior       runs.Warrior
	Opponent      runs.Entrant
	Start, Starts int
	game          sim.Game
	a, b          sim.Warrior
}

func loadBattle(ctx context.Context, store *runs.Store, key battleKey) (b battle, err error) {
	if b.Warrior, err = store.Warrior(ctx, key.warrior); err != nil {
		return b, err
	}
	if b.Warrior.RunID != key.run {
		return b, fmt.Errorf("run %d has no warrior %d", key.run, key.warrior)
	}
	run, err := store.Run(ctx, key.run)
	if err != nil {
		return b, err
	}
	rules, inputs, err := engine.StoredRules(ctx, store, run)
	if err != nil {
		return b, err
	}
	seat := slices.IndexFunc(inputs.Opponents, func(e runs.Entrant) bool { return e.ID == key.opponent })
	if seat < 0 {
		return b, fmt.Errorf("run %d has no opponent %d", run.ID, key.opponent)
	}
	b.game, b.Opponent, b.Start = rules.Game, inputs.Opponents[seat], key.start
	if b.a, err = b.game.Decode(b.Warrior.Code); err != nil {
		return b, err
	}
	if b.b, err = b.game.Decode(b.Opponent.Code); err != nil {
		return b, err
	}
	if b.Starts = b.game.Starts(b.a, b.b); b.Start >= b.Starts {
		return b, fmt.Errorf("this pair's starts run from 0 to %d", b.Starts-1)
	}
	return b, nil
}

func (b battle) open() sim.Replay { return b.game.Replay(b.a, b.b, b.Start) }

type replayPage struct {
	head
	battle
	Description           string
	HasOffsets            bool
	Previous, Next, Final int
}

func (s *site) replay(r *http.Request) (any, error) {
	numbers := numbers{request: r}
	key, offset := numbers.battle(), int(numbers.get("offset"))
	if numbers.err != nil {
		return nil, numbers.err
	}
	b, err := loadBattle(r.Context(), s.store, key)
	if err != nil {
		return nil, err
	}
	placer, hasOffsets := b.game.(sim.Placer)
	if hasOffsets && r.FormValue("offset") != "" {
		if b.Start, err = placer.StartAt(b.a, b.b, offset); err != nil {
			return nil, err
		}
	}
	return replayPage{
		head:   head{Title: fmt.Sprintf("Warrior %d against %s", b.Warrior.ID, b.Opponent.Name), Served: true},
		battle: b, Description: b.game.DescribeStart(b.a, b.b, b.Start), HasOffsets: hasOffsets,
		Previous: (b.Start + b.Starts - 1) % b.Starts, Next: (b.Start + 1) % b.Starts, Final: b.Starts - 1,
	}, nil
}

// frame answers with the scene at a tick, or as near to it as one request may get.
func (s *site) frame(w http.ResponseWriter, r *http.Request) {
	numbers := numbers{request: r}
	key, tick, cell := numbers.battle(), int(numbers.get("tick")), int(numbers.get("cell"))
	if numbers.err != nil {
		http.Error(w, numbers.err.Error(), http.StatusBadRequest)
		return
	}
	scene, err := s.theatre.scene(key, tick, cell, func() (func() sim.Replay, error) {
		b, err := loadBattle(r.Context(), s.store, key)
		return b.open, err
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(scene) // it fails only where the reader has gone
}
