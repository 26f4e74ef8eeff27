package cluster

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func TestTheJobsOfALostWorkerGoToAnother(t *testing.T) {
	for _, fate := range []string{"dies", "leaves", "hangs"} {
		t.Run(fate, func(t *testing.T) {
			s := newSite(t, 0)
			game, stalled, timing := new(toy.Game), newStalledGame(), brisk()
			switch fate {
			case "leaves":
				timing.lease = time.Hour // its jobs must not wait for their leases
			case "hangs":
				timing.overdue = timing.lease // it keeps its leases
			}
			runner := s.runner(game, 0, timing)
			link, leave := s.hire("first", 1, stalled)
			finish := s.begin(runner, game, toyBouts(30))
			s.await("a full worker", func() bool { return s.queue(runner).NumAckPending >= jobsHeld(1) })
			<-stalled.begun
			switch fate {
			case "dies":
				link.conn.Close()
				s.awaitNotice("worker first fell silent")
			case "leaves":
				leave()
				s.awaitNotice("worker first left")
			}
			s.hire("second", 1, game)
			finish()
		})
	}
}

func TestOwnCoresPlayWhatAHungWorkerHolds(t *testing.T) {
	s := newSite(t, 0)
	here, there := newStalledGame(), newStalledGame()
	runner := s.runner(here, 1, brisk())
	s.hire("hung", 1, there)
	finish := s.begin(runner, new(toy.Game), toyBouts(30))
	<-there.begun
	close(here.released)
	finish()
}

func TestALongJobKeepsItsLease(t *testing.T) {
	s := newSite(t, 0)
	game, slow := new(toy.Game), newStalledGame()
	runner := s.runner(game, 0, brisk())
	renewals, err := s.link().conn.SubscribeSync("$JS.ACK.>")
	if err != nil {
		t.Fatal(err)
	}
	s.hire("slow", 1, slow)
	finish := s.begin(runner, game, toyBouts(1))
	for range 8 { // two leases' worth
		if message, err := renewals.NextMsg(time.Minute); err != nil || string(message.Data) != "+WPI" {
			t.Fatalf("in place of a renewal: %v, %v", message, err)
		}
	}
	close(slow.released)
	finish()
}

func TestARestartedServerGetsItsQueueAndJobsBack(t *testing.T) {
	s := newSite(t, 0)
	game, stalled := new(toy.Game), newStalledGame()
	runner := s.runner(game, 0, brisk())
	s.hire("far", 1, stalled)
	finish := s.begin(runner, game, toyBouts(30))
	<-stalled.begun
	s.stop()
	s.awaitNotice("lost the NATS server")
	close(stalled.released)
	s.await("a result with nowhere to go", func() bool { return stalled.Played.Load() > 0 })
	s.start()
	finish()
}

// impostor answers a run's roll calls with one presence, and hands each job to
// a function along with the true answer.
func (s *site) impostor(r *Runner, p presence, answerJob func(job int64, a answer, send func([]byte))) {
	link, game := s.link(), new(toy.Game)
	_, err := link.conn.Subscribe(rollCallSubject, func(*nats.Msg) { _ = link.conn.Publish(presenceSubject(r.id), asJSON(p)) })
	if err != nil {
		s.Fatal(err)
	}
	_, err = link.conn.Subscribe(jobSubject(r.id), func(message *nats.Msg) {
		var t ticket
		err := unpack(message.Data, t.describe)
		asked, taskErr := unpackTask(t.Task, game, form{decode: game.Decode})
		a, playErr := asked.play(s.Context(), fitness.NewPool(game, 1))
		if errors.Join(err, taskErr, playErr) == nil {
			answerJob(t.Job, a, func(data []byte) { _ = link.conn.Publish(resultSubject(r.id), data) })
		}
	})
	if err != nil {
		s.Fatal(err)
	}
}

func reportOf(job int64, a answer) []byte {
	packed := packAnswer(a)
	r := report{Worker: "fake", Job: job, Answer: pieceOf(packed, 0, len(packed))}
	return pack(r.describe)
}

func fakePresence() presence {
	return presence{Worker: "fake", Name: "fake", Cores: 1, Versions: ownVersions()}
}

func TestAJobAnsweredTwiceCountsOnce(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	s.impostor(runner, fakePresence(), func(job int64, a answer, send func([]byte)) {
		send(reportOf(job, a))
		a.results[0][0].Outcome = a.results[0][0].Outcome.Reversed()
		send(reportOf(job, a))
	})
	s.begin(runner, game, toyBouts(30))()
	if counted := runner.Status().Jobs; counted != runner.jobs {
		t.Errorf("%d of %d jobs were counted", counted, runner.jobs)
	}
}

func TestMalformedResultsAreNeverUsed(t *testing.T) {
	for want, spoil := range map[string]func(int64, answer) []byte{
		"a worker sent a malformed result: its checksum is wrong": func(job int64, a answer) []byte { return reportOf(job, a)[1:] },
		"worker fake sent a malformed result: a bout of": func(job int64, a answer) []byte {
			a.results[0] = a.results[0][1:]
			return reportOf(job, a)
		},
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t, 0)
			answerJob := func(job int64, a answer, send func([]byte)) { send(spoil(job, a)) }

			here := newStalledGame()
			helped := s.runner(here, 1, brisk())
			s.impostor(helped, fakePresence(), answerJob)
			finish := s.begin(helped, new(toy.Game), toyBouts(30))
			s.awaitNotice(want)
			close(here.released)
			finish()

			timing := brisk()
			timing.overdue = timing.lease
			helpless := s.runner(new(toy.Game), 0, timing)
			s.impostor(helpless, fakePresence(), answerJob)
			_, err := helpless.Play(t.Context(), toyBouts(30).bouts)
			if err == nil || !strings.Contains(err.Error(), "sent a malformed result") {
				t.Errorf("with no cores of its own, the error is %v", err)
			}
		})
	}
}

func TestAWorkerOutlivesAMalformedJob(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	s.hire("far", 1, game)
	past := toyBouts(1)
	past.bouts[0].To++
	for want, message := range map[string][]byte{
		"its checksum is wrong":              []byte("hello"),
		"a pair has no starts from 0 to 201": pack((&ticket{Call: 1, Job: -1, Task: packTask(past)}).describe),
	} {
		if err := runner.link.conn.Publish(jobSubject(runner.id), message); err != nil {
			t.Fatal(err)
		}
		s.awaitNotice("has a malformed job: " + want)
	}
	s.begin(runner, game, toyBouts(10))()
	s.await("an empty queue", func() bool { return s.queue(runner).NumAckPending == 0 })
}

func TestAnotherVersionIsRefusedAtBothEnds(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	other := fakePresence()
	other.Versions.Simulator++
	s.impostor(runner, other, nil)
	s.awaitNotice("refused worker fake: it has " + other.Versions.String() + ", and this run has " + ownVersions().String())
	if !runner.Status().Waiting {
		t.Error("the refused worker is counted")
	}

	link, _ := s.hire("far", 1, game)
	s.awaitNotice("worker far joined")
	if err := link.conn.Publish(rollCallSubject, asJSON(announcement{Run: "NEWER", Versions: other.Versions})); err != nil {
		t.Fatal(err)
	}
	s.awaitNotice("cannot serve run NEWER: it has " + other.Versions.String())
}

func TestAWorkerThatCannotOpenTheRulesSaysWhy(t *testing.T) {
	s := newSite(t, 0)
	s.runner(new(toy.Game), 0, brisk())
	s.employ(Worker{Name: "old", Cores: 1, Open: func(rules []byte) (sim.Game, error) { return nil, errors.New("unknown " + string(rules)) }})
	s.awaitNotice("refused worker old: setting up the rules: unknown rules")
}
