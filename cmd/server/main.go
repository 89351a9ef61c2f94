// Command server is the paraphrased HTTP service. It needs no flags and no files.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/server"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

func main() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	os.Exit(run(os.Args[1:], os.Stderr, signals))
}

func run(args []string, stderr io.Writer, signals <-chan os.Signal) int {
	var f flags
	parser := kong.Must(&f, kong.Name("server"), kong.DefaultEnvars("PARAPHRASED"),
		kong.Vars{"version": "paraphrased " + version.String()},
		kong.Description("Tells a tutor whether two English texts mean the same, and why. Open / in a browser to try it."))
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintln(stderr, "server:", err)
		return 2
	}
	var err error
	if f.Healthcheck {
		err = probe(f.Addr)
	} else {
		err = serve(&f, f.logger(stderr), signals)
	}
	if err != nil {
		fmt.Fprintln(stderr, "server:", err)
		return 1
	}
	return 0
}

func probe(addr string) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	// Its own transport, so that no proxy from the environment is used.
	client := http.Client{Timeout: 2 * time.Second, Transport: &http.Transport{}}
	response, err := client.Get("http://" + net.JoinHostPort(host, port) + "/readyz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answered %s", response.Status)
	}
	return nil
}

// cores is read once, since tuneRuntime changes it.
var cores = runtime.GOMAXPROCS(0)

func tuneRuntime(workers int) {
	// With every thread scoring, new requests would wait unseen in the kernel. A
	// spare thread reads them at once, to queue or refuse them, and answers probes.
	runtime.GOMAXPROCS(workers + 1)
	// The heap is mostly models, so doubling it between collections would be waste.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	debug.FreeOSMemory()
}

func newAPI(f *flags, logger zerolog.Logger) (*server.Server, error) {
	keys, err := readKeys(f.APIKeysFile)
	if err != nil {
		return nil, err
	}
	metrics := server.NewMetrics()
	scorer, err := pipeline.Load(pipeline.Config{
		ProfileDir: f.Profiles, WordNetDir: f.WordNet, MaxTextLength: int(f.MaxTextLength),
		CacheBytes: cmp.Or(int(f.CacheBytes), -1), OnStage: metrics.ObserveStage,
	})
	if err != nil {
		return nil, err
	}
	for _, p := range scorer.Profiles() {
		if p.Stale {
			logger.Warn().Str("profile", p.Name).Msg("the profile was fitted with other parser and role models; calibrate it again")
		}
	}
	workers := cmp.Or(int(f.Workers), cores)
	tuneRuntime(workers)
	return server.New(scorer, metrics, server.Config{
		Limits: server.Limits{
			BodyBytes: int(f.MaxBodyBytes), TextLength: int(f.MaxTextLength), BatchPairs: int(f.MaxBatchPairs),
			ExplainPairs: int(f.MaxExplainPairs), References: int(f.MaxReferences),
			Phrases: int(f.MaxPhrases), PhraseLength: int(f.MaxPhraseLength),
		},
		Timeout: f.Timeout, Workers: workers, QueueBytes: int(f.QueueBytes), Keys: keys, CORSOrigins: f.CORSOrigins, Log: logger,
	}), nil
}

func serve(f *flags, logger zerolog.Logger, signals <-chan os.Signal) error {
	api, err := newAPI(f, logger)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.Addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	// A batch that meets its deadline must still have time to send what it has.
	const timeToSend, maxHeaderBytes = 5 * time.Second, 16 << 10
	httpServer := &http.Server{
		Handler: api, MaxHeaderBytes: maxHeaderBytes, ConnState: server.LimitConnections(int(f.MaxConnections)),
		ReadHeaderTimeout: f.Timeout / 2, ReadTimeout: f.Timeout, WriteTimeout: f.Timeout + timeToSend, IdleTimeout: f.IdleTimeout,
		ErrorLog: log.New(logger, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	logger.Info().Str("url", "http://"+listener.Addr().String()+"/").Str("version", version.String()).Msg("listening")

	select {
	case err := <-failed:
		return err
	case received := <-signals:
		api.Drain()
		logger.Info().Stringer("signal", received).Msg("draining")
		// A load balancer needs time to see /readyz fail. Someone at a terminal does not.
		if received == syscall.SIGTERM {
			select {
			case <-time.After(f.DrainDelay):
			case <-signals:
			}
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), httpServer.WriteTimeout)
	defer cancel()
	if err := httpServer.Shutdown(ctx); err != nil {
		return fmt.Errorf("shutting down: %w", err)
	}
	logger.Info().Msg("stopped")
	return nil
}
