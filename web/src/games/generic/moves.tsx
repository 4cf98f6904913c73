import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Prompt } from "../../components/headings.tsx";
import { displayName, labelOf, plural } from "../../format.ts";
import type { MovesProps } from "../contract.ts";

/** A longer list gets a search box. */
const SHORT_LIST = 12;
const PAGE_SIZE = 60;
/** The server's limit. */
const MAX_MOVE_CHARACTERS = 200;

interface ListProps extends MovesProps {
  moves: string[];
}

function MoveButtons({ guide, step, play, moves }: ListProps) {
  const legal = new Set(step.legal);
  const [pending, setPending] = useState<string | null>(null);
  async function press(move: string) {
    setPending(move);
    await play(move);
    setPending((latest) => (latest === move ? null : latest));
  }
  return (
    <div class="move-buttons">
      {moves.map((move) => (
        <button
          key={move}
          type="button"
          class={legal.has(move) ? undefined : "unready"}
          aria-busy={move === pending}
          onClick={() => press(move)}
        >
          {displayName(move, guide) || "(empty)"}
        </button>
      ))}
    </div>
  );
}

function SearchableMoves(props: ListProps) {
  const { guide, moves } = props;
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const words = search.toLowerCase().split(/\s+/);
  const found = moves.filter((move) => {
    const text = `${move} ${displayName(move, guide)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return (
    <>
      <label>
        Search the {moves.length} moves
        <input
          type="search"
          autocomplete="off"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      <small role="status">{search && `${plural(found.length, "move")} found.`}</small>
      <div class="long-list stack tight">
        <MoveButtons {...props} moves={found.slice(0, limit)} />
        {found.length > limit && (
          <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
            Show more
          </button>
        )}
      </div>
    </>
  );
}

function ListedMoves(props: ListProps) {
  // In a live step the legal moves change. A short list keeps every button in place, so none moves under a finger.
  const seen = useRef<string[]>([]);
  const stable = [...new Set([...seen.current, ...props.moves])];
  const moves = stable.length <= SHORT_LIST ? stable : [...new Set(props.moves)];
  seen.current = moves;
  if (moves.length === 0) return <p class="muted">You have no move just now.</p>;
  return moves.length <= SHORT_LIST ? (
    <MoveButtons {...props} moves={moves} />
  ) : (
    <SearchableMoves {...props} moves={moves} />
  );
}

/** The form is unmounted while a move is sent. This restores its text if the server refuses the move. */
let lastSent = { stepId: "", text: "" };

function TypedMove({ view, step, play }: MovesProps) {
  const stepId = `${view.id}/${step.number}`;
  const [text, setText] = useState(lastSent.stepId === stepId ? lastSent.text : "");
  function send(event: Event) {
    event.preventDefault();
    lastSent = { stepId, text };
    play(text.trim());
  }
  return (
    <form class="stack tight" onSubmit={send}>
      {step.sealed && !view.options.escrow && (
        <p class="notice">
          Type carefully. The server checks this move only when it is revealed, and an illegal one loses the match.
        </p>
      )}
      <div class="with-button">
        <label>
          Type your move
          <input
            required
            maxLength={MAX_MOVE_CHARACTERS}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Send
        </button>
      </div>
    </form>
  );
}

function hintFor({ sealed, live }: MovesProps["step"]): string {
  if (live) return "In real time: move whenever you like.";
  return sealed ? "Your move stays secret until this step ends." : "Your move is played at once.";
}

export function Moves(props: MovesProps): VNode {
  const { guide, step } = props;
  const [refusal, setRefusal] = useState<string | null>(null);
  async function play(move: string) {
    const reason = await props.play(move);
    setRefusal(reason);
    return reason;
  }
  return (
    <div class="generic-moves stack tight">
      <Prompt>{`Step ${step.number}: ${labelOf(step.name, guide)}`}</Prompt>
      <p class="muted">{hintFor(step)}</p>
      {step.legal ? <ListedMoves {...props} play={play} moves={step.legal} /> : <TypedMove {...props} play={play} />}
      {step.live && <small role="status">{refusal}</small>}
    </div>
  );
}
