#!/bin/sh
# Stands in for Claude Code. Files in $HOME tell it when to go on.

prompt=$(cat)
printf '%s\n' "$prompt" >>"$HOME/prompts"

call() {
    printf '{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Bash","input":{"command":"%s"}}]}}\n' "$1"
}

finish() {
    printf '{"type":"result","subtype":"success","is_error":false,"result":"%s","total_cost_usd":0.25,' "$1"
    printf '"usage":{"input_tokens":900,"output_tokens":100}}\n'
}

printf '{"type":"system","subtype":"init","session_id":"1"}\n'
case "$PLANWARD_TASK" in
1.1)
    call "npm test"
    until [ -f "$HOME/go-on" ]; do sleep 0.2; done
    echo form >form.txt
    finish "Added the form."
    ;;
1.2)
    case "$(cat "$HOME/prompts")" in
    *"Use bcrypt"*) echo bcrypt >hash.txt && finish "Checked." ;;
    *) finish "PLANWARD: blocked Which hash should I use?" ;;
    esac
    ;;
1.3)
    [ -f "$HOME/mended" ] || { echo "Error: no session store" >&2; exit 1; }
    echo half >session.txt
    echo $$ >"$HOME/agent.pid"
    call "npm run build"
    sleep 600
    ;;
*)
    echo done >message.txt
    finish "Done."
    ;;
esac
