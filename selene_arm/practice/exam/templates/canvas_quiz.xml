<?xml version="1.0" encoding="UTF-8"?>
{% macro choices(texts, first_id) %}
<render_choice>
  {% for text in texts %}
  <response_label ident="{{ first_id + loop.index0 }}">
    <material><mattext texttype="text/plain">{{ text }}</mattext></material>
  </response_label>
  {% endfor %}
</render_choice>
{% endmacro %}
{% macro question(item, id) %}
<item ident="{{ id }}" title="{{ item.version.name }}">
  <itemmetadata><qtimetadata>
    <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ item.sort }}_question</fieldentry></qtimetadatafield>
    <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ item.version.recipe.marks }}</fieldentry></qtimetadatafield>
  </qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">{{ item.html }}</mattext></material>
    {% if item.sort == "essay" %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
    </response_str>
    {% elif item.options %}
    <response_lid ident="response1" rcardinality="{{ 'Single' if item.sort == 'multiple_choice' else 'Multiple' }}">
      {{ choices(item.options, 1000) }}
    </response_lid>
    {% endif %}
    {% for blank, accepted in item.blanks.items() %}
    <response_lid ident="response_{{ blank }}">
      <material><mattext>{{ blank }}</mattext></material>
      {{ choices(accepted, 1000 * loop.index) }}
    </response_lid>
    {% endfor %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      {% if item.sort != "essay" %}
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      {% endif %}
    </respcondition>
    {% if item.options %}
    <respcondition continue="No">
      <conditionvar>
        {% if item.sort == "multiple_choice" %}
        <varequal respident="response1">{{ 1000 + (item.options.values()|list).index(true) }}</varequal>
        {% else %}
        <and>
          {% for is_right in item.options.values() %}
          {% set is_ticked %}<varequal respident="response1">{{ 1000 + loop.index0 }}</varequal>{% endset %}
          {% if is_right %}{{ is_ticked }}{% else %}<not>{{ is_ticked }}</not>{% endif +%}
          {% endfor %}
        </and>
        {% endif %}
      </conditionvar>
      <setvar varname="SCORE" action="Set">100</setvar>
    </respcondition>
    {% endif %}
    {% for blank in item.blanks %}
    <respcondition>
      <conditionvar><varequal respident="response_{{ blank }}">{{ 1000 * loop.index }}</varequal></conditionvar>
      <setvar varname="SCORE" action="Add">{{ "%.2f"|format(100 / loop.length) }}</setvar>
    </respcondition>
    {% endfor %}
  </resprocessing>
  {% if item.sort != "essay" %}
  <itemfeedback ident="general_fb">
    <flow_mat><material><mattext texttype="text/html">{{ item.version.quiz.feedback }}</mattext></material></flow_mat>
  </itemfeedback>
  {% endif %}
</item>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ ident }}" title="{{ exam.name }}">
    <section ident="root_section">
      {% for group in groups %}
      {% set group_id = ident ~ "_" ~ loop.index %}
      <section ident="{{ group_id }}" title="{{ group[0].version.heading }}">
        <selection_ordering><selection>
          <selection_number>1</selection_number>
          <selection_extension><points_per_item>{{ group[0].version.recipe.marks }}</points_per_item></selection_extension>
        </selection></selection_ordering>
        {% for item in group %}{{ question(item, group_id ~ "_" ~ loop.index) }}{% endfor %}
      </section>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
