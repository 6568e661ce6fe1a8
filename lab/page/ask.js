// Questions to the program. The page knows no rules, so it asks about everything.

/** What the program has declined to do, in words for the user. */
class Refusal extends Error {}

async function post(path, body) {
  let response;
  try {
    response = await fetch(path, {method: 'POST', body});
  } catch {
    throw new Refusal('the lab does not answer. If it was closed, start it again, and open the address that it prints');
  }
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** The program would hang up on a larger body, and the page would never learn why. */
function withinLimit(body) {
  const megabytes = 8;
  if (body.size > megabytes << 20) throw new Refusal(`that is larger than the limit of ${megabytes} MB`);
  return body;
}

const ask = async (question, request = {}) => {
  const body = JSON.stringify(request);
  return post(`ask/${question}`, body.length > 1 << 20 ? withinLimit(new Blob([body], {type: 'application/json'})) : body);
};

/** A chosen file's text, whatever its encoding or compression. */
const textOf = async file => (await post('text', withinLimit(new Blob([file], {type: 'application/octet-stream'})))).text;

/** A message of the program's as a sentence. One that begins with the name of an option or a file keeps its case. */
const sentenceOf = text => (/^[a-z]+ /.test(text) ? capitalised(text) : text) + (/[.?]$/.test(text) ? '' : '.');

/** Runs `work`, and writes a refusal into `place`, which is beside its cause. Gives undefined after one. */
async function refusedInto(place, work) {
  try {
    const result = await work();
    place.textContent = '';
    return result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    place.textContent = sentenceOf(error.message);
  }
}

/** Each call gives a function that says whether no later call has come. So a stale answer can be dropped. */
function makeTurns() {
  let latest = 0;
  return () => {
    const own = ++latest;
    return () => own === latest;
  };
}

/** Runs tasks one after another, whether or not one fails. */
function makeQueue() {
  let last = Promise.resolve();
  return task => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

const pause = milliseconds => new Promise(resolve => { setTimeout(resolve, milliseconds); });
