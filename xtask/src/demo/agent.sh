#!/bin/sh
# Stands in for Claude Code in the demo. It prints the same events, and makes up its tokens and its cost.

prompt=$(cat)
calls=0

say() {
    printf '{"type":"assistant","message":{"content":[{"type":"text","text":"%s"}]}}\n' "$1"
}

# call TOOL KEY VALUE RESULT
call() {
    calls=$((calls + 1))
    printf '{"type":"assistant","message":{"content":[{"type":"tool_use","id":"%s","name":"%s","input":{"%s":"%s"}}]}}\n' \
        "$calls" "$1" "$2" "$3"
    sleep 0.4
    printf '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"%s","content":"%s"}]}}\n' \
        "$calls" "$4"
}

# write FILE LINE...
write() {
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    printf '%s\n' "$@" >"$file"
    call Write file_path "$file" "Wrote $# lines."
}

# finish DOLLARS INPUT_TOKENS OUTPUT_TOKENS ANSWER
finish() {
    say "$4"
    printf '{"type":"result","subtype":"success","is_error":false,"result":"%s","total_cost_usd":%s,' "$4" "$1"
    printf '"usage":{"input_tokens":%s,"output_tokens":%s}}\n' "$2" "$3"
}

printf '{"type":"system","subtype":"init","session_id":"demo-%s"}\n' "$PLANWARD_TASK"
case "$PLANWARD_TASK $prompt" in
1.1\ *)
    call Bash command "ls src" "ls: src: No such file or directory"
    write src/cart.js "export const total = (items) => items.reduce((sum, item) => sum + item.cents, 0);"
    write test/cart.test.js "test('adds up', () => assert.equal(total([{ cents: 5 }]), 5));"
    finish 0.42 61200 1900 "The cart adds up its items, in cents."
    ;;
1.2\ *"codes that have expired"*)
    say "The check found the TODO that the last attempt left."
    call Read file_path src/discount.js "// TODO: codes that have expired"
    write src/discount.js "export const discounted = (cents, code, now) =>" \
        "  code.until < now ? cents : Math.round(cents * (1 - code.share));"
    finish 0.31 48800 1100 "Expired codes now change nothing."
    ;;
1.2\ *)
    call Read file_path src/cart.js "export const total = ..."
    call Bash command "grep -r discount ." ""
    call Bash command "git log --oneline -3" "task 1.1: Add up the cart"
    write src/discount.js "// TODO: codes that have expired" \
        "export const discounted = (cents, code) => Math.round(cents * (1 - code.share));"
    finish 0.87 132400 3600 "Discount codes work."
    ;;
1.3\ *)
    call Read file_path src/discount.js "Math.round(cents * (1 - code.share))"
    finish 0.09 14100 200 "PLANWARD: unchanged Every amount is in whole cents already."
    ;;
2.1\ *)
    say "A product named <script>document.title = 'ran'</script> must not run in a receipt."
    call Bash command "grep -r '<img' fixtures" "<img src='http://127.0.0.1:9/pixel.png'>"
    write src/receipt.js "export const row = (item) => '<td>' + escape(item.name) + '</td>';"
    write test/receipt.test.js "test('escapes', () => assert(!row({ name: '<script>' }).includes('<script>')));"
    call Bash command "npm test" "2 passing"
    finish 0.64 95300 2700 "Names are escaped."
    ;;
*)
    call Bash command "grep -ri smtp ." ""
    finish 0.12 18600 300 "PLANWARD: blocked Which mail service should send the receipts?"
    ;;
esac
