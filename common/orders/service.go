// Package orders is generation as every app offers it: the models, an estimate with its quote, the order, and its result's file.
package orders

import (
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/generation/provider"
	"caskfilm/internal/app"
	"caskfilm/internal/home"
)

// Service is a user's models, keys and ledger, as one app uses them.
type Service struct {
	Home   home.Home
	Orders order.Store
	App    app.App
	// Voices words the refusals that name the app's list of voices.
	Voices VoiceWording
}

// ServiceOf returns a session's.
func ServiceOf[S project.State[S]](s *session.Session[S], voices VoiceWording) Service {
	return Service{Home: s.Home, Orders: s.Orders, App: s.Format.App, Voices: voices}
}

// Catalog reads the shipped models and the user's own.
func (s Service) Catalog() (generation.Catalog, error) {
	return generation.Load(s.Home.Path("models.json"), provider.Protocols())
}

func (s Service) providerOf(task generation.Task) provider.Provider {
	return provider.Open(task.Model.Provider, task.Provider, s.Home.Keys())
}
