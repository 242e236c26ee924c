// Reads {rules, now, cases} on standard input and prints, for each case, whether it is allowed.
'use strict';

const fs = require('fs');
const targaryen = require('targaryen');

const {rules, now, cases} = JSON.parse(fs.readFileSync(0, 'utf8'));
const ruleset = targaryen.ruleset(rules);

function judge({data, uid, method, path, value}) {
  const database = targaryen.database(ruleset, data, now).as(uid === null ? null : {uid});
  switch (method) {
    case 'GET':
      return database.read(path, {now});
    case 'PATCH':
      return database.update(path, value, {now});
    default:
      return database.write(path, value, {now});
  }
}

console.log(JSON.stringify(cases.map(one => judge(one).allowed)));
