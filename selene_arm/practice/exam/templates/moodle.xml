<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category, versions in categories %}
  <question type="category"><category><text>{{ category }}</text></category></question>
  {% for version in versions %}
  {% set asked = version.quiz %}
  <question type="{{ 'cloze' if asked.fields else 'essay' }}">
    <name><text>{{ version.name }}</text></name>
    {% if asked.fields %}
    <questiontext format="html"><text>{{ cloze(asked) }}</text></questiontext>
    <generalfeedback format="html"><text>{{ asked.feedback }}</text></generalfeedback>
    {% else %}
    <questiontext format="html"><text>{{ asked.essay }}</text></questiontext>
    <defaultgrade>{{ version.recipe.marks }}</defaultgrade>
    <responseformat>plain</responseformat>
    {# Only whoever marks it sees this. #}
    <graderinfo format="html"><text>{{ asked.feedback }}</text></graderinfo>
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
