import { mount } from 'svelte'
import App from './app/App.svelte'
import { app } from './app/app.svelte.ts'
import { createGame } from './game/create-game.ts'

app.createGame = createGame
mount(App, { target: document.body })
